# The assignment: read daily rainfall in millimetres, one number a line, until "done" or the end of
# the input. Answer a line that is not a number, or is below zero, with "Invalid reading", and read
# on. Print the number of days, the average and the wettest day, or "No readings". Draw a bar for
# each day in chart.txt. Given a file's name, read that file instead; exit with 1 if it is missing.
name: rainfall
reference: solution.cpp
rubric:
  - { id: summary, title: The average and the wettest day, points: 8 }
  - { id: validation, title: Refuses bad readings, points: 4 }
  - { id: endings, title: No readings and the end of the input, points: 3 }
  - { id: from_file, title: Reads a file, points: 3 }
  - { id: chart, title: Writes the chart, points: 2 }

# The assignment leaves the prompt and the number of decimals open.
ignore: ['^(enter|day \d+|rainfall)\b.*[:>?] *$']
tolerance: 0.05

cases:
  - { name: three-days, item: summary, input: [4, 10, 1, done] }
  - { name: fractions, item: summary, input: [2.5, 0.25, 7.5, done] }
  - { name: dry-week, item: summary, input: [0, 0, 0, 0, 0, 0, 0, done] }

  - name: refuses-and-goes-on
    item: validation
    steps:
      - { send: -3, expect: reprompt, says: invalid reading }
      - { send: wet, expect: reprompt, says: invalid reading }
      - { send: 6, expect: accepted }
      - { send: done, expect: ended }
  - { name: bad-readings-do-not-count, item: validation, hidden: true, input: [8, -1, x, 2, done] }

  - { name: no-readings, item: endings, input: [done] }
  - { name: end-of-input, item: endings, input: [3, 5], eof: true }

  - name: reads-a-file
    item: from_file
    args: [march.txt]
    files:
      march.txt: |
        12
        0
        3
  - { name: missing-file, item: from_file, args: [april.txt], exit_code: 1 }

  - { name: chart, item: chart, input: [3, 0, 6, done], expect_files: [chart.txt] }
