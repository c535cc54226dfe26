name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    name: Every check, on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target
          key: checks-${{ hashFiles('Cargo.lock') }}
      - run: .ci/run

  minimum-rust:
    name: The oldest Rust that Cargo.toml allows
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "${version:?}" --profile minimal --no-self-update
          cargo "+$version" check --locked --all-targets

  macos:
    name: Tests, on macOS
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: cargo test --locked

  action:
    name: The Action, on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: demo
        uses: ./
        with:
          working-directory: testdata/demo
          only-new: "false"
          fail-on: never
      - name: The demo has errors
        shell: bash
        env:
          ERRORS: ${{ steps.demo.outputs.errors }}
        run: test "$ERRORS" -ge 5
