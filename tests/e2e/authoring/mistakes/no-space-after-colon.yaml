extends: connectn
rubric:
  - { id: tie, points:10 }
