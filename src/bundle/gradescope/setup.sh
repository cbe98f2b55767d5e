#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail

cd "${AUTOGRADER_ROOT:-/autograder}/source"

mapfile -t packages <packages.txt
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install --yes --no-install-recommends "${packages[@]}"

chmod 755 grader run_autograder
# Programs run as another user, so this hides the suite even where the kernel has no Landlock.
chmod 700 suite

# A fault found here stops the build, before any student has handed in.
if ! ./grader --version; then
  echo "This grader does not run on this image. Build one on the image's release of Linux," >&2
  echo "and pack it with: grader bundle gradescope --binary FILE" >&2
  exit 1
fi
./grader list --suite ./suite
./grader doctor
