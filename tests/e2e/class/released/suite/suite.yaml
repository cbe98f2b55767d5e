name: sums
reference: solution.py
run: python3 *.py
rubric:
  - { id: adds, title: Adds two numbers, points: 6 }
  - { id: signs, title: Adds a negative number, points: 4 }
  - { id: style, title: Readable code, points: 2, manual: true }
cases:
  - { name: small, item: adds, input: [2 3] }
  - { name: negative, item: signs, input: [7 -4] }
