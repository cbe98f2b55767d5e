rubric:
  - { id: sum, points: 5 }
cases:
  - name: mine
    item: sum
    input:
      - Enter choice: 1
