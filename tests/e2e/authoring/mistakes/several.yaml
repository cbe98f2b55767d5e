extends: connectn
cases:
  - { name: a, itme: tie, game: { n: 3 } }
  - { name: b, item: tei, game: { n: 3, moves: [9] } }
  - { name: c, item: tie, hidden: maybe, wieght: 2, game: { n: 3 } }
