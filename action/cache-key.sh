#!/usr/bin/env bash
# Names a build of the grader by all that goes into it, since a tag or a branch can move.
set -euo pipefail

cd "$GITHUB_ACTION_PATH"
digest=$(
  {
    uname -m
    getconf GNU_LIBC_VERSION
    find Cargo.toml Cargo.lock build.rs src reference cases snapshots -type f -print0 |
      LC_ALL=C sort -z | xargs -0 sha256sum
  } | sha256sum
)
echo "key=grader-${digest%% *}" >>"$GITHUB_OUTPUT"
