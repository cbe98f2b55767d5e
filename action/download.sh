#!/usr/bin/env bash
# Fetches the static grader of the release that the workflow names. Without one, the action builds.
set -euo pipefail

# A branch or a commit may differ from every release.
[[ $ACTION_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]] || exit 0
name=grader-$(uname -m)
release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF
cd "$(mktemp -d "$RUNNER_TEMP/download-XXXXXX")"

if curl --fail --silent --location --retry 2 --max-time 120 --remote-name-all "$release/$name" "$release/$name.sha256" &&
  sha256sum --check --status "$name.sha256"; then
  install -D "$name" "$RUNNER_TEMP/grader/bin/grader"
  echo "found=true" >>"$GITHUB_OUTPUT"
else
  echo "$ACTION_REF has no usable $name, so the grader is built from source."
fi
