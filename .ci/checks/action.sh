#!/usr/bin/env bash
# Lints the workflows and the Action, and runs the Action's steps as a runner would.
source "$(dirname "$0")/../setup.sh"
source .ci/checks/report/scratch.sh

(cd "$source_repository" && actionlint)
echo "passed: actionlint accepts the workflows"
check-jsonschema --quiet --builtin-schema vendor.github-actions action.yml
shellcheck .github/action/*.sh
echo "passed: action.yml fits its schema, and shellcheck accepts its scripts"
reuse_the_library
python .ci/checks/report/action.py "$KSCHEDLINT" "$source_repository" "$scratch"
