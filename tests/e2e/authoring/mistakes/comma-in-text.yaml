extends: connectn
rubric:
  - { id: tie, title: Wins, losses and ties }
