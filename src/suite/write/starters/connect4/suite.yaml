# Everything in the built-in suite is inherited. `grader list connect4` shows it.
extends: connect4

# An item with an inherited id replaces the fields given.
rubric:
  - { id: play, points: 6 }

# What your handout fixes. The built-in suite accepts any choice.
# rules: { rows: 6, columns: 7, pieces: [X, O], opponent: human }

# The answers to the questions before a game, if the grader should not choose them.
# setup: [2]

cases:
  # Both sides' moves in turn, as columns from 1.
  - name: win-at-the-edge
    item: row_win
    game: { moves: [7, 7, 6, 6, 5, 5, 4] }
