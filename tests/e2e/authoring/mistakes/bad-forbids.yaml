rubric: [{ id: works, points: 1 }]
cases:
  - { name: one, item: works, source: { forbids: [global variables] } }
