#!/usr/bin/env bash
# Grades the code in submission/. Arguments go to `grader run`.
set -euo pipefail

cd "$(dirname "$0")"
# Some tools drop this permission when they unpack a zip.
[[ -x bin/grader ]] || chmod +x bin/grader*
exec bin/grader run submission --suite ./suite "$@"
