extends: connectn
cases:
  - name: mine
    item: tie
    game: { n: 3 }
    input: [3]
