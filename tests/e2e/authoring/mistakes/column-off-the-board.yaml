extends: connectn
cases:
  - name: mine
    item: tie
    game: { n: 3, moves: [1, 7] }
