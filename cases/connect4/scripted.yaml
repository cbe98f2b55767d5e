# Fixed games, each with a snapshot. Columns count from 1.
cases:
  - { name: bottom-row, item: row_win, game: { moves: [1, 1, 2, 2, 3, 3, 4] } }
  - { name: second-player-stacks-four, item: column_win, game: { moves: [1, 4, 2, 4, 6, 4, 1, 4] } }
