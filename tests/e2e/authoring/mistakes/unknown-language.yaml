languages: [pyton]
rubric: [{ id: works, points: 1 }]
cases:
  - { name: one, item: works, input: [1] }
