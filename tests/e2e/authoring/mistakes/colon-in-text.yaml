extends: connectn
cases:
  - name: mine
    item: main
    steps:
      - send: 4
        says: Enter choice: 
