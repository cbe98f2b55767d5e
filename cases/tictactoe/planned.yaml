# The referee makes these games itself, in each program's own dialect.
cases:
  - { name: turns, item: play, game: { goal: turns } }
  - { name: verdicts, item: play, weight: 2, game: { goal: verdicts } }
  - { name: whole-board, item: display, game: { goal: whole_board } }
  - { name: every-cell, item: player_move, game: { goal: every_cell } }
  - { name: taken-cell, item: player_move, game: { goal: taken_cell } }
  - { name: computer-cells, item: computer_move, game: { goal: computer_cells } }
  - { name: every-row, item: row_win, weight: 4, game: { goal: every_row } }
  - { name: row-near-misses, item: row_win, game: { goal: row_near_misses } }
  - { name: every-vertical, item: column_win, weight: 4, game: { goal: every_vertical } }
  - { name: vertical-near-misses, item: column_win, game: { goal: vertical_near_misses } }
  - { name: every-diagonal, item: diagonal_win, weight: 4, game: { goal: every_diagonal } }
  - { name: diagonal-near-misses, item: diagonal_win, game: { goal: diagonal_near_misses } }
  - { name: ties, item: tie, weight: 3, game: { goal: ties } }
  - { name: last-cell-wins, item: tie, game: { goal: last_cell_wins } }
  - { name: bad-input, item: player_move, weight: 0, game: { goal: bad_input } }
