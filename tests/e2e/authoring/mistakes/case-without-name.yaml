extends: connectn
cases:
  - { item: tie, game: { n: 3 } }
