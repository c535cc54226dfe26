#!/usr/bin/env bash
# Builds kschedlint from this Action's own checkout.
# shellcheck source=.github/action/common.sh
source "$GITHUB_ACTION_PATH/.github/action/common.sh"

if ! command -v cargo >/dev/null; then
  fail "kschedlint is not on PATH, no release fits this runner and ref, and there is no cargo to build it. Use a release's tag, or install Rust in an earlier step."
fi
# Here, the checked repository's rust-toolchain.toml and .cargo do not apply.
cd "$GITHUB_ACTION_PATH" || exit
cargo install --locked --force --path . --bin kschedlint --root "$BUILD_ROOT"
