# Everything in the built-in suite is inherited. `grader list tictactoe` shows it.
extends: tictactoe

# An item with an inherited id replaces the fields given.
rubric:
  - { id: play, points: 4 }

# What your handout fixes. The built-in suite accepts any choice.
# rules: { pieces: [X, O], opponent: human }

# The answers to the questions before a game, if the grader should not choose them.
# setup: [2]

cases:
  # Both sides' moves in turn, each a row and a column from 0.
  - name: middle-column
    item: column_win
    game: { moves: ["01", "00", "11", "02", "21"] }
