#!/usr/bin/env bash
# The action's last step. action.yml describes the inputs.
set -euo pipefail

refuse() {
  echo "::error title=grader::$1"
  exit 2
}

[[ -n $INPUT_SUITE ]] || refuse "the suite input is required"
[[ $INPUT_REQUIRE_SOURCE =~ ^(true|false)$ ]] || refuse "require-source must be true or false"
[[ $INPUT_ALLOW_REVIEW =~ ^(true|false)$ ]] || refuse "allow-review must be true or false"

command=("${INPUT_BINARY:-$RUNNER_TEMP/grader/bin/grader}" run)
command+=("--suite=$INPUT_SUITE" "--seed=$INPUT_SEED")
if [[ -n $INPUT_MIN_SCORE ]]; then command+=("--min-score=$INPUT_MIN_SCORE"); fi
if [[ $INPUT_REQUIRE_SOURCE == true ]]; then command+=(--require-source); fi
while read -r file; do
  if [[ -n $file ]]; then command+=("--cases=$file"); fi
done <<<"$INPUT_CASES"

# Grades in the given format, and ends the step unless that gave a grade.
grade() {
  status=0
  "${command[@]}" "$@" -- "$INPUT_SUBMISSION" || status=$?
  case $status in
    0 | 1 | 4) ;;
    *)
      echo "::error title=Not graded::The grader could not finish (exit $status). This is not a score."
      exit "$status"
      ;;
  esac
}

grade --format=github
if [[ -n $INPUT_HTML_REPORT ]]; then grade --format=html "--output=$INPUT_HTML_REPORT"; fi

if [[ $status == 4 && $INPUT_ALLOW_REVIEW == true ]]; then exit 0; fi
exit "$status"
