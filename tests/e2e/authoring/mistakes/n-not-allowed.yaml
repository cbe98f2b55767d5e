extends: connectn
cases:
  - name: mine
    item: tie
    game: { n: [4, 7] }
