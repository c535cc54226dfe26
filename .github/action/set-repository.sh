#!/usr/bin/env bash
# Writes `repository` into Cargo.toml, unless it has one. cargo-binstall finds the release archives through it.
# Usage, from the repository's root: set-repository.sh URL
set -euo pipefail

if ! grep -q '^repository = ' Cargo.toml; then
  manifest=$(awk -v url="$1" '{ print } $0 == "[package]" { print "repository = \"" url "\"" }' Cargo.toml)
  printf '%s\n' "$manifest" >Cargo.toml
fi
