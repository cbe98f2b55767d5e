rubric: [{ id: works, points: 1 }]
cases:
  - { name: one, item: works, generate: { input: '{int 1..9' } }
