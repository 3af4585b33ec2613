name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Let bubblewrap make user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  docker-backend:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: make demo
      - run: .venv/bin/pytest tasks/ -m smoke --agent=oracle --cowork-db=docker --cowork-lang=all -n 2
      - name: Nothing is left running, and cleaning removes the cache
        run: |
          test -z "$(docker ps --all --quiet --filter name=cowork-)"
          .venv/bin/cowork clean --db docker
          test -z "$(docker volume ls --quiet --filter name=cowork-)"
