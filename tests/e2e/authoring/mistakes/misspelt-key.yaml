extends: connectn
rubric:
  - { id: tie, pionts: 10 }
