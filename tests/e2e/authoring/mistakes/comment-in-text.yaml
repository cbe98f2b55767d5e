extends: connectn
rubric:
  - id: tie
    title: Problem #1
