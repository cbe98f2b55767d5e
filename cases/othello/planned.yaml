# The referee makes these games itself, in each program's own dialect.
cases:
  - { name: modes, item: constructors, game: { goal: modes } }
  - { name: starting-position, item: makemat, game: { goal: starting_position } }
  - { name: whole-board, item: printmat, game: { goal: whole_board } }
  - { name: placement, item: placepiece, game: { goal: placement } }
  - { name: bad-squares, item: placepiece, game: { goal: bad_squares } }
  - { name: forfeits, item: placepiece, game: { goal: forfeits } }
  - { name: every-flip, item: countandflippieces, weight: 4, game: { goal: every_flip } }
  - { name: no-false-flips, item: countandflippieces, game: { goal: no_false_flips } }
  - { name: results, item: ckwin, game: { goal: results } }
  - { name: greedy-computer, item: compplacepiece, game: { goal: greedy_computer } }
  - { name: varied-computer, item: compplacepiece_random, game: { goal: varied_computer } }
  - { name: whole-games, item: working_game, weight: 6, game: { goal: whole_games } }
  - { name: beats-greedy, item: smarter_computer, game: { goal: beats_greedy } }
