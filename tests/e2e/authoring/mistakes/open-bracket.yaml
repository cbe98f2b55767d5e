rubric:
  - { id: sum, points: 5 }
cases:
  - name: mine
    item: sum
    input: [1, 2
    seed: 1
