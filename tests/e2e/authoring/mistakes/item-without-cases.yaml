extends: connectn
rubric:
  - { id: style, title: Good style, points: 5 }
