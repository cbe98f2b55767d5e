extends: connectn
cases:
  - name: mine
    item: tie
    game: { goal: every_rows }
