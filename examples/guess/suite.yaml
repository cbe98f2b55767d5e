# The program thinks of a number from 1 to 100. The checker plays against it.
reference: correct
rubric:
  - { id: hints, title: Its hints lead to its number, points: 10 }
cases:
  - { name: first, item: hints, seed: 1, checker: play.py, interactive: true }
  - { name: second, item: hints, seed: 2, checker: play.py, interactive: true }
