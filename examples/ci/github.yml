# Save as .github/workflows/grade.yml in the students' template repository.
# Replace your-course/grader with your copy of the grader, and your-course/suites with your suites.
name: Grade
on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - name: Get the student's work
        uses: actions/checkout@v7
        with:
          path: submission
          persist-credentials: false

      # Students cannot push to this repository, and it lands beside their folder, not in it.
      # The job's own token reads no other private repository. SUITES_KEY is a read-only deploy key.
      - name: Get the suite
        uses: actions/checkout@v7
        with:
          repository: your-course/suites
          ssh-key: ${{ secrets.SUITES_KEY }}
          ref: main
          path: course
          persist-credentials: false

      - name: Grade
        id: grade
        uses: your-course/grader@v0.2.0
        with:
          submission: submission
          suite: course/connectn
          min-score: 80
          html-report: report.html

      - name: Keep the report
        if: ${{ !cancelled() && steps.grade.outputs.result != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: report.html
