# Fixed games, each with a snapshot. A move is a row and a column from 0.
cases:
  - { name: top-row, item: row_win, game: { moves: ["00", "10", "01", "11", "02"] } }
  - { name: full-board, item: tie, game: { moves: ["00", "11", "22", "01", "21", "20", "02", "12", "10"] } }
