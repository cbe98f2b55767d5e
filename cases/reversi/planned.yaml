# The referee makes these games itself, in each program's own dialect.
cases:
  - { name: starting-position, item: start, game: { goal: starting_position } }
  - { name: whole-board, item: display, game: { goal: whole_board } }
  - { name: placement, item: player_move, game: { goal: placement } }
  - { name: bad-squares, item: player_move, game: { goal: bad_squares } }
  - { name: illegal-moves, item: player_move, game: { goal: forfeits } }
  - { name: every-flip, item: flips, weight: 4, game: { goal: every_flip } }
  - { name: no-false-flips, item: flips, game: { goal: no_false_flips } }
  - { name: legal-computer, item: computer_move, game: { goal: greedy_computer } }
  - { name: results, item: result, game: { goal: results } }
  - { name: whole-games, item: play, game: { goal: whole_games } }
