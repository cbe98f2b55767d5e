extends: connectn
cases:
  - { name: mine, game: { n: 3 } }
