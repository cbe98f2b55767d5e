rubric: [{ id: works, points: 1 }]
cases:
  - { name: one, item: works, input: [1], generate: { input: '{int 1..9}' } }
