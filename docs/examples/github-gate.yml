# Copy to .github/workflows/. It expects tasks/, a requirements.txt that installs pytest-cowork,
# and a committed baseline/ made by `cowork merge`. For one machine, use `shard: [1]`.
name: Agent gate

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install -r requirements.txt
      - name: Run this shard
        env:
          MODEL_NAME: ${{ vars.MODEL_NAME }}
          MODEL_API_URL: ${{ vars.MODEL_API_URL }}
          MODEL_API_KEY: ${{ secrets.MODEL_API_KEY }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        # Failed and ungraded episodes are left to the next job. Any other failure fails this one.
        run: >
          pytest tasks/ -n 4 --cowork-shard="$SHARD" --cowork-out=run --cowork-min-pass=0
          || test $? -eq 75
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          # The episodes' folders hold expected answers, so they stay on the runner.
          path: |
            run/run.json
            run/results.jsonl

  gate:
    needs: run
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install -r requirements.txt
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - name: Compare with the baseline
        run: cowork merge shards/* --out merged --baseline baseline
      - name: Write the job summary
        if: ${{ !cancelled() && hashFiles('merged/gate.md') != '' }}
        run: cat merged/gate.md >> "$GITHUB_STEP_SUMMARY"
      - name: Keep the merged run, which can be the next baseline
        uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: merged
          path: merged
