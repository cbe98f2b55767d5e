extends: connectn
cases:
  - { name: mine, item: header, source: { private_data: true } }
