# Everything in the built-in suite is inherited. `grader list connectn` shows it.
extends: connectn

# An item with an inherited id replaces the fields given.
rubric:
  - { id: tie, points: 5 }

# This year's variant of the game:
# rules: { n: [4, 5, 6], extra_rows: 2, extra_columns: 3, pieces: [X, O] }

# A stricter or kinder ruling. `grader rubric` lists them all.
# rulings: { full_column_loses_turn: fail }

cases:
  # Both sides' columns in turn, counted from 1. The human moves first.
  - name: last-column
    item: column_win
    game: { n: 4, moves: [7, 1, 7, 1, 7, 1, 7] }
