extends: connectn
cases:
  - { name: mine, item: tie, game: { n: 3 } }
  - { name: mine, item: tie, game: { n: 4 } }
