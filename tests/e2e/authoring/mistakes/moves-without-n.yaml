extends: connectn
cases:
  - name: mine
    item: tie
    game: { moves: [1, 2] }
