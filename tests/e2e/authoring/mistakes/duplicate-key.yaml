extends: connectn
cases:
  - name: mine
    item: tie
    game: { n: 3 }
    item: play
