rubric:
  - { id: sum, points: 5 }
cases:
  - name: mine
    item: sum
    input: [a #b, b]
    seed: 1
