extends: connectn
rubric:
  - { id: tie, points: 1 }
  - { id: tie, points: 2 }
