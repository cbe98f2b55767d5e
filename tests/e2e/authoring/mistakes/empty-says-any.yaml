rubric: [{ id: works, points: 1 }]
cases:
  - { name: one, item: works, steps: [{ send: 1, says_any: [] }] }
