extends: connectn
cases:
  - { name: whole-board, drop: true }
