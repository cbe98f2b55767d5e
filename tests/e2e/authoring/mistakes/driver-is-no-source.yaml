rubric: [{ id: works, points: 1 }]
cases:
  - { name: one, item: works, driver: driver-is-no-source.yaml }
