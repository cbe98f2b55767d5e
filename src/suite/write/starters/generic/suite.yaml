# The reference solution, as a path from this file. Students' programs are compared with it.
reference: solution.cpp

# `answers` leaves the wording open. `text` compares the words too, and `exact` every byte.
compare: answers

rubric:
  - { id: total, title: Adds up the numbers, points: 6 }
  - { id: bad_count, title: Asks again for a count below 1, points: 4 }

# Each case types its input, a line at a time. After a change, run `grader snapshot`.
cases:
  - { name: three-numbers, item: total, input: [3, 10, 20, 12] }
  - { name: negative-numbers, item: total, input: [2, -5, 3] }
  - name: any-two
    item: total
    generate: { count: 20, input: [2, '{int -99..99}', '{int -99..99}'] }
  - { name: count-of-zero, item: bad_count, input: [0, 1, 7] }
