extends: connectn
cases:
  - { name: mine, item: tie }
