name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  # A dry run, which builds everything and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    name: Build ${{ matrix.target }}
    strategy:
      matrix:
        include:
          - {target: x86_64-unknown-linux-musl, runner: ubuntu-24.04, program: kschedlint}
          - {target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm, program: kschedlint}
          - {target: x86_64-apple-darwin, runner: macos-15, program: kschedlint}
          - {target: aarch64-apple-darwin, runner: macos-15, program: kschedlint}
          - {target: x86_64-pc-windows-msvc, runner: windows-2025, program: kschedlint.exe}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      PROFILE: dist
      TARGET: ${{ matrix.target }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: The tag is the version in Cargo.toml
        if: github.event_name == 'push'
        run: |
          source .github/action/common.sh
          test "$GITHUB_REF_NAME" = "v$(version_in .)"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: rustup target add "$TARGET"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install --requirement .github/requirements.txt
      - run: bash .github/action/set-repository.sh "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Build the wheel
        run: |
          tags=(pypi)
          # These programs are static, so one wheel serves glibc and musl.
          if [[ $TARGET == *-musl ]]; then tags+=(manylinux_2_17 musllinux_1_1); fi
          maturin build --locked --profile "$PROFILE" --target "$TARGET" --out wheels --compatibility "${tags[@]}"
      - name: Pack the same programs as an archive
        run: bash .github/action/package.sh "target/$TARGET/$PROFILE/$PROGRAM" "$TARGET" dist
      - name: The wheel installs and runs
        # That one is built on ARM64.
        if: matrix.target != 'x86_64-apple-darwin'
        run: pip install --no-index --find-links wheels kschedlint && kschedlint --version && kubectl-schedlint --version
      - name: The wheel installs and runs on musl
        if: runner.os == 'Linux'
        run: |
          docker run --rm --volume "$PWD/wheels:/wheels:ro" python:3-alpine \
            sh -c 'pip install --no-index --find-links /wheels kschedlint && kschedlint --version'
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.target }}
          path: dist
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.target }}
          path: wheels
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes

  pypi:
    needs: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: wheel-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1

  # cargo-binstall reads the archives' address from the published crate.
  crates-io:
    needs: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: crates-io
    permissions:
      contents: read
      id-token: write
    env:
      # crates.io trusts a workflow only for a crate that exists, so the first release needs a token.
      HAS_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: bash .github/action/set-repository.sh "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - id: trusted
        if: env.HAS_TOKEN != 'true'
        uses: rust-lang/crates-io-auth-action@v1
      # The tests have built this package. Here, dependencies' build scripts could read the token.
      - run: cargo publish --locked --allow-dirty --no-verify
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN || steps.trusted.outputs.token }}
