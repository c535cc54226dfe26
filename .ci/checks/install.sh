#!/usr/bin/env bash
# Installs kschedlint outside the checkout, from a Git URL and from its package, and checks the demo with each.
source "$(dirname "$0")/../setup.sh"
source .ci/checks/report/scratch.sh
source .ci/checks/report/demo.sh
export CARGO_INCREMENTAL=0

cd "$scratch"
CARGO_NET_GIT_FETCH_WITH_CLI=true cargo install --git "file://$source_repository" --root from-git kschedlint
checks_the_demo "$source_repository/testdata/demo" "$scratch/from-git/bin/kschedlint"
checks_the_demo "$source_repository/testdata/demo" "$scratch/from-git/bin/kubectl-schedlint"
echo "passed: installed with cargo install --git, it checks the demo"

(cd "$source_repository" && cargo package --quiet --locked --no-verify)
rm -rf "$source_repository"
mkdir package
tar -xzf "$CARGO_TARGET_DIR"/package/kschedlint-*.crate -C package --strip-components=1
cargo install --path package --root from-package
checks_the_demo package/testdata/demo "$scratch/from-package/bin/kschedlint"
checks_the_demo package/testdata/demo "$scratch/from-package/bin/kubectl-schedlint"
echo "passed: installed from the output of cargo package, it checks the packaged demo"
