extends: connectn
rubric:
  - { id: rowwin, points: 10 }
