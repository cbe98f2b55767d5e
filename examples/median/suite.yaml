# Any wording will do: only what changes with the input counts.
reference: solution.c
languages: [c, cpp, python, java]
compare: answers
rubric:
  - { id: median, title: Prints the median of three numbers, points: 10 }
cases:
  - name: any-three
    item: median
    generate: { count: 40, input: '{int -99..99} {int -99..99} {int -99..99}' }
