# Save as .github/workflows/class.yml in a private repository that holds the download.
# Replace your-course/grader with your copy of the grader. If that is private, give it a read-only
# deploy key, and keep the key in this repository's secret GRADER_KEY.
name: Grade the class
on: workflow_dispatch

permissions:
  contents: read

env:
  DOWNLOAD: submissions.zip
  SUITE: connectn

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          repository: your-course/grader
          ref: v0.2.0
          ssh-key: ${{ secrets.GRADER_KEY }}
          persist-credentials: false
      - run: cargo install --locked --path . --root tool
      - uses: actions/upload-artifact@v7
        with: { name: grader, path: tool/bin/grader, retention-days: 1 }

  grade:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/download-artifact@v8
        with: { name: grader, path: tool }
      - run: sudo install tool/grader /usr/local/bin
      - id: grade
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: grader class "$DOWNLOAD" --suite "$SUITE" --shard "$SHARD" --out shard
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard
          overwrite: true
          retention-days: 1

  merge:
    needs: grade
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with: { name: grader, path: tool }
      - run: sudo install tool/grader /usr/local/bin
      - uses: actions/download-artifact@v8
        with: { pattern: shard-*, path: shards }
      # Exit 4 says that reviews are open, which is no failure.
      - id: merge
        run: grader report shards/* --out results || [ $? -eq 4 ]
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: { name: results, path: results, overwrite: true }
