# Fixed games, each with a snapshot. A move is a row and a column from 0, from the standard start.
cases:
  - { name: opening, item: flips, game: { moves: ["23", "24", "25", "22", "21", "42", "52"] } }
