#!/bin/bash
# Grades a class as a Slurm array, and merges the shards when all have ended.
# usage: slurm.sh DOWNLOAD SUITE OUT [SHARDS]
# Run it from a folder that every node sees. Running it again grades only what is left.
set -euo pipefail
export DOWNLOAD=$1 SUITE=$2 OUT=${3%/} SHARDS=${4:-8}

# The jobs expand these variables, not this script.
# shellcheck disable=SC2016
grade='grader class "$DOWNLOAD" --suite "$SUITE" --out "$OUT-shards/$SLURM_ARRAY_TASK_ID" \
  --shard "$SLURM_ARRAY_TASK_ID/$SHARDS"'
# Exit 4 says that reviews are open, which is no failure.
# shellcheck disable=SC2016
merge='grader report "$OUT-shards"/* --out "$OUT" || [ $? -eq 4 ]'

array=$(sbatch --parsable --array=1-"$SHARDS" --cpus-per-task=4 --mem=4G --time=30 --wrap "$grade")
sbatch --dependency=afterany:"${array%%;*}" --time=10 --wrap "$merge"
