# Everything in the built-in suite is inherited. `grader list reversi` shows it.
extends: reversi

# An item with an inherited id replaces the fields given.
rubric:
  - { id: play, points: 8 }

# What your handout fixes. The built-in suite accepts any choice.
# rules: { start: standard, illegal_move: ask_again, opponent: human }

# The answers to the questions before a game, if the grader should not choose them.
# setup: [2]

cases:
  # Both sides' moves in turn, each a row and a column from 0. Black moves first.
  - name: diagonal-flip
    item: flips
    game: { moves: [23, 22] }
