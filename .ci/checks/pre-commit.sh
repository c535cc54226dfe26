#!/usr/bin/env bash
# Commits through the hook that builds kschedlint, and the one that finds it on PATH. wheel.sh tries the third.
source "$(dirname "$0")/../setup.sh"
source .ci/checks/report/scratch.sh
source .ci/checks/report/hook.sh

pre-commit validate-manifest .pre-commit-hooks.yaml
reuse_the_library
try_hook kschedlint
ln -s "$KSCHEDLINT" "$scratch/bin/kschedlint"
try_hook kschedlint-system
