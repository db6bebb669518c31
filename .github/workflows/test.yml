name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 22, 24]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm install-ci-test

  whole:
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      # The real hosts run in network namespaces of their own.
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
