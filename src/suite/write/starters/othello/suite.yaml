# Everything in the built-in suite is inherited. `grader list othello` shows it.
extends: othello

# An item with an inherited id replaces the fields given.
rubric:
  - { id: ckwin, points: 8 }

# This year's variant of the game:
# rules: { size: 8, pieces: [B, W] }

# A stricter or kinder ruling. `grader rubric` lists them all.
# rulings: { other_separator: fail }

cases:
  # Both sides' moves in turn, each a row and a column from 0. Black moves first.
  - name: diagonal-flip
    item: countandflippieces
    game: { moves: [42, 52, 53, 32] }
