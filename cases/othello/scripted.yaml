# Fixed games, each with a snapshot. A move is a row and a column from 0, and black moves first.
cases:
  - name: off-the-board
    item: placepiece
    steps:
      - { send: 8 8, expect: reprompt }
      - { send: 3 3, expect: reprompt }
      - { send: 0 0, expect: accepted }
  - name: forfeit
    item: placepiece
    game: { moves: ["00", "23", "22"] }
  - name: opening
    item: countandflippieces
    game: { moves: ["24", "23", "22", "25", "26", "45", "55"] }
  - name: seeded
    item: working_game
    seed: 7
    game: { humans: 2 }
  # One side is blocked, and the other can flip no more than one piece. The game goes on.
  - name: black-is-blocked
    item: working_game
    game: { moves: ["24", "23", "22", "25", "42", "32", "16", "12", "02"] }
  - name: orange-is-blocked
    item: working_game
    game: { moves: ["24", "23", "22", "25", "45", "21", "16", "07", "35", "55"] }
