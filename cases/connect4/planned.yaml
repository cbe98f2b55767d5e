# The referee makes these games itself, in each program's own dialect.
cases:
  - { name: turns, item: play, game: { goal: turns } }
  - { name: verdicts, item: play, weight: 2, game: { goal: verdicts } }
  - { name: whole-board, item: display, game: { goal: whole_board } }
  - { name: every-column, item: player_move, game: { goal: every_column } }
  - { name: human-full-column, item: player_move, game: { goal: human_full_column } }
  - { name: computer-columns, item: computer_move, game: { goal: computer_columns } }
  - { name: computer-full-column, item: computer_move, game: { goal: computer_full_column } }
  - { name: every-row, item: row_win, weight: 4, game: { goal: every_row } }
  - { name: row-near-misses, item: row_win, game: { goal: row_near_misses } }
  - { name: every-vertical, item: column_win, weight: 4, game: { goal: every_vertical } }
  - { name: vertical-near-misses, item: column_win, game: { goal: vertical_near_misses } }
  - { name: every-right-diagonal, item: right_diagonal_win, weight: 4, game: { goal: every_right_diagonal } }
  - { name: right-diagonal-near-misses, item: right_diagonal_win, game: { goal: right_diagonal_near_misses } }
  - { name: every-left-diagonal, item: left_diagonal_win, weight: 4, game: { goal: every_left_diagonal } }
  - { name: left-diagonal-near-misses, item: left_diagonal_win, game: { goal: left_diagonal_near_misses } }
  - { name: ties, item: tie, weight: 3, game: { goal: ties } }
  - { name: last-cell-wins, item: tie, game: { goal: last_cell_wins } }
  - { name: bad-input, item: player_move, weight: 0, game: { goal: bad_input } }
