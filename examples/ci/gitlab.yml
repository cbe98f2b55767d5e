# Keep this file in a project that students cannot push to, and point each student's project at it:
# Settings > CI/CD > General pipelines > CI/CD configuration file: gitlab.yml@your-course/suites
# Replace your-course/grader with your copy of the grader, and your-course/suites with your suites.
grade:
  image: rust:1
  timeout: 20 minutes
  before_script:
    # Cargo obeys files in its working directory, so it must not run in the student's.
    - cd /
    - cargo install --locked --git "$CI_SERVER_URL/your-course/grader.git" --tag v0.1.0
    - git clone --depth 1 "$CI_SERVER_URL/your-course/suites.git" /course
    - cd "$CI_PROJECT_DIR"
  script:
    # Whatever the student committed under this name, a link included, makes way for the report.
    - rm -rf grader-report.xml
    - grader run . --suite /course/connectn --require-source --min-score 80 --format junit --output grader-report.xml
  allow_failure:
    exit_codes: 4 # The outcome awaits review: a warning, not a failure.
  artifacts:
    when: always
    reports:
      junit: grader-report.xml
