rubric: [{ id: works, points: 1 }]
cases:
  - { name: one, item: works, generate: { input: '{integer 1..9}' } }
