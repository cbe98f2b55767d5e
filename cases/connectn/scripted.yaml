# Fixed games, each with a snapshot. Columns count from 1, and the human moves first.
cases:
  - name: rejects-seven
    item: main
    steps:
      - { send: 7, expect: reprompt }
      - { send: 4, expect: accepted }
  - name: bottom-row
    item: row_win
    game: { n: 3, moves: [1, 1, 2, 2, 3] }
  - name: computer-stacks-four
    item: column_win
    game: { n: 4, moves: [1, 4, 2, 4, 7, 4, 1, 4] }
  - name: right-diagonal
    item: right_diagonal_win
    game: { n: 3, moves: [1, 2, 2, 3, 5, 3, 3] }
  - name: left-diagonal
    item: left_diagonal_win
    game: { n: 3, moves: [6, 5, 5, 4, 2, 4, 4] }
  - name: full-board
    item: tie
    game:
      n: 3
      moves: [1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6, 2, 1, 4, 3, 6, 5, 2, 1, 4, 3, 6, 5, 1, 2, 3, 4, 5, 6]
  - name: seeded
    item: play
    seed: 7
    game: { n: 4 }
