extends: connectn
cases:
  - name: mine
    item: ties
    game: { n: 3 }
