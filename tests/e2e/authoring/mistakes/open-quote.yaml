rubric:
  - { id: sum, points: 5 }
cases:
  - name: mine
    item: sum
    input: "1
    seed: 1
