name: Test

on:
  push:
    branches: [main]
  pull_request:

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
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - run: npx vitest run --project quick test/cli/everywhere.test.js
      - run: npx vitest run --project quick
        # Many tests script their stand-ins in sh, which is not the shell there.
        continue-on-error: ${{ runner.os == 'Windows' }}

  whole:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: node:20-bookworm
      # The real hosts run in network namespaces of their own.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
      # It fetches the other versions of Node.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # The container's user does not own the checkout.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
