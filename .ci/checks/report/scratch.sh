# shellcheck shell=bash
# Sourced after setup.sh by the checks that install kschedlint: gives them a scratch folder, a repository with
# the working tree's sources, and a cargo that builds quickly.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.com
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.com

source_repository=$scratch/kschedlint
mkdir "$source_repository"
tar -c --exclude=.git --exclude=target --exclude=./testdata/cases --exclude=./testdata/what-if . |
  tar -x -C "$source_repository"
git -C "$source_repository" init --quiet
git -C "$source_repository" add --all
git -C "$source_repository" commit --quiet --message sources

# `cargo install` makes a debug build on the dependencies that are built already. A release build takes minutes.
# The folder is a copy, so that these builds neither replace $KSCHEDLINT nor pile up in target/.
export CARGO_TARGET_DIR=$scratch/target
mkdir -p "$CARGO_TARGET_DIR/debug" "$scratch/bin"
tar -c -C target/debug --format=posix --exclude='*kschedlint*' --exclude='kubectl_*' --exclude='cli-*' \
  .fingerprint build deps | tar -x -C "$CARGO_TARGET_DIR/debug"
cat >"$scratch/bin/cargo" <<SCRIPT
#!/usr/bin/env bash
if [ "\$1" = install ]; then
  set -- "\$@" --debug --quiet
  [[ " \$* " == *" --locked "* ]] || set -- "\$@" --locked
  # Cargo takes every file of a fresh clone for a change. It still notices one that is missing.
  if [[ \$PWD == "$scratch"/pre-commit/* ]]; then find . -exec touch -h -t 200001010000 {} +; fi
fi
exec "$(command -v cargo)" "\$@"
SCRIPT
chmod +x "$scratch/bin/cargo"
export PATH="$scratch/bin:$PATH"

# Leaves a build only the programs to link. install.sh does without this, and so proves that the sources compile.
reuse_the_library() {
  (cd target/debug &&
    cp -a --parents .fingerprint/kschedlint* build/kschedlint* deps/libkschedlint*.{rlib,rmeta} "$CARGO_TARGET_DIR/debug")
}

die() {
  echo "FAILED: $*" >&2
  exit 1
}
