extends: connectn
cases:
  - { name: bottom-rwo, drop: true }
