# Keep this file in a project that students cannot push to, and point each student's project at it:
# Settings > CI/CD > General pipelines > CI/CD configuration file: gitlab.yml@your-course/suites
# Replace your-course/grader with your copy of the grader, and your-course/suites with your suites.
# If those are private, add the students' group to their job token allowlists.
grade:
  image: rust:1
  timeout: 20 minutes
  before_script:
    # Cargo obeys files in its working directory, so it must not run in the student's.
    - cd /
    - course="$CI_SERVER_PROTOCOL://gitlab-ci-token:$CI_JOB_TOKEN@$CI_SERVER_FQDN/your-course"
    - git clone --depth 1 --branch v0.2.0 "$course/grader.git" /grader
    - cargo install --locked --path /grader
    - git clone --depth 1 "$course/suites.git" /course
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
