name: grader
description: Play a student's terminal program and score a rubric
branding: { icon: check-square, color: green }

inputs:
  suite:
    description: A built-in suite (connectn, othello), or the path of one that the student cannot edit
    required: true
  submission:
    description: The student's folder, source file, zip or executable
    default: .
  cases:
    description: Files of extra cases, one path a line
    default: ''
  min-score:
    description: Succeed if the score reaches this percentage. Without it, every item must pass
    default: ''
  seed:
    description: Seeds the planned games and the program's rand()
    default: '0'
  require-source:
    description: Score a bare executable out of the whole rubric (true or false)
    default: 'true'
  allow-review:
    description: Succeed when the outcome depends on items that await review (true or false)
    default: 'false'
  html-report:
    description: Also write the HTML report to this file
    default: ''
  binary:
    description: A grader that is already installed. Without it, the release's is fetched, or one is built and cached
    default: ''

outputs:
  score:
    description: Points earned, without extra credit
    value: ${{ steps.grade.outputs.score }}
  max:
    description: Points that were graded or await review
    value: ${{ steps.grade.outputs.max }}
  awaiting-review:
    description: Points that a person may still award
    value: ${{ steps.grade.outputs.awaiting-review }}
  not-graded:
    description: Points of skipped items
    value: ${{ steps.grade.outputs.not-graded }}
  extra-credit:
    description: Points earned outside the maximum
    value: ${{ steps.grade.outputs.extra-credit }}
  result:
    description: pass, fail or review. Empty if nothing was graded
    value: ${{ steps.grade.outputs.result }}

runs:
  using: composite
  steps:
    - id: download
      if: inputs.binary == ''
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/action/download.sh"

    - id: version
      if: inputs.binary == '' && steps.download.outputs.found != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/cache-key.sh"

    - id: cache
      if: steps.version.outputs.key != ''
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/grader
        key: ${{ steps.version.outputs.key }}

    # Cargo obeys files in its working directory, so it must not run in the student's.
    - if: steps.version.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: cargo install --locked --path . --root "$RUNNER_TEMP/grader" --target-dir "$RUNNER_TEMP/grader-build"

    # Saved now, since a failing grade would keep a cache from being saved when the job ends.
    - if: steps.version.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/grader
        key: ${{ steps.version.outputs.key }}

    - id: grade
      shell: bash
      env:
        INPUT_SUITE: ${{ inputs.suite }}
        INPUT_SUBMISSION: ${{ inputs.submission }}
        INPUT_CASES: ${{ inputs.cases }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_SEED: ${{ inputs.seed }}
        INPUT_REQUIRE_SOURCE: ${{ inputs.require-source }}
        INPUT_ALLOW_REVIEW: ${{ inputs.allow-review }}
        INPUT_HTML_REPORT: ${{ inputs.html-report }}
        INPUT_BINARY: ${{ inputs.binary }}
      run: bash "$GITHUB_ACTION_PATH/action/grade.sh"
