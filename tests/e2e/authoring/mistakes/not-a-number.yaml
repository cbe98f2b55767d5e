extends: connectn
rubric:
  - { id: tie, points: 10 pts }
