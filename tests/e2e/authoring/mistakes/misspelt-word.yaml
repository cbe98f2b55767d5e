extends: connectn
cases:
  - name: mine
    item: main
    steps:
      - { send: 7, expect: repromt }
