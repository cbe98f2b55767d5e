#!/bin/sh
# Runs the build of the grader that suits this processor.
exec "$0-$(uname -m)" "$@"
