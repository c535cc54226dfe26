#!/usr/bin/env bash
# Builds the wheel and the archive as a release does. Then, without Rust or an index, installs them in each documented way.
source "$(dirname "$0")/../setup.sh"
source .ci/checks/report/scratch.sh
source .ci/checks/report/demo.sh
source .ci/checks/report/hook.sh

packaging=$tools/packaging/bin
[ -x "$packaging/pip" ] || python3 -m venv "$tools/packaging"
"$packaging/pip" install --quiet --requirement .github/requirements.txt pipx uv

wheels=$scratch/wheels demo=$source_repository/testdata/demo
reuse_the_library
mkdir "$scratch/binstall"
python .ci/checks/report/archives.py "$source_repository" "$scratch/binstall"
cd "$source_repository"
git checkout --quiet Cargo.toml
"$packaging/maturin" build --quiet --locked --strip --compression-level 1 --out "$wheels"
bash .github/action/package.sh "$CARGO_TARGET_DIR/debug/kschedlint" host "$scratch"
cd "$scratch"

mkdir no-rust
for program in bash cat cp diff dirname env git grep gzip kubectl ln mkdir pre-commit python rm sed tar; do
  ln -s "$(command -v "$program")" no-rust
done
python -m venv clean
export PATH=$scratch/no-rust
for program in cargo rustc rustup maturin kschedlint kubectl-schedlint; do
  if command -v "$program"; then die "$program is on PATH"; fi
done
export PIP_NO_INDEX=1 PIP_FIND_LINKS=$wheels PIP_NO_CACHE_DIR=1
export UV_OFFLINE=1 UV_FIND_LINKS=$wheels UV_CACHE_DIR=$scratch/uv UV_TOOL_DIR=$scratch/uv-tools
export PIPX_HOME=$scratch/pipx PIPX_BIN_DIR=$scratch/pipx/bin PIPX_MAN_DIR=$scratch/pipx/man
# The plugin needs no cluster.
export KUBECONFIG=/dev/null

# $1 is a virtual environment.
holds_the_wheel() {
  checks_the_demo "$demo" "$1/bin/kschedlint"
  checks_the_demo "$demo" "$1/bin/kubectl-schedlint"
  for file in LICENSE NOTICE; do
    diff "$source_repository/$file" "$1"/lib/*/site-packages/kschedlint-*.dist-info/licenses/"$file"
  done
}

clean/bin/pip install --quiet kschedlint
holds_the_wheel "$scratch/clean"
echo "passed: pip installs both programs, LICENSE and NOTICE in a clean environment"

checks_the_demo "$demo" "$packaging/uvx" --quiet --no-index kschedlint
echo "passed: uvx kschedlint checks the demo"

"$packaging/pipx" install --quiet kschedlint
checks_the_demo "$demo" "$PIPX_BIN_DIR/kschedlint"
PATH=$PIPX_BIN_DIR:$PATH checks_the_demo "$demo" kubectl schedlint
echo "passed: after pipx install, kschedlint and kubectl schedlint check the demo"

mkdir plugin
tar -xzf kschedlint-host.tar.gz -C plugin kubectl-schedlint
PATH=$scratch/plugin:$PATH checks_the_demo "$demo" kubectl schedlint
echo "passed: the archive's kubectl-schedlint, alone, is a kubectl plugin"

# Some hook runners use uv in place of pip.
"$packaging/uv" venv --quiet with-uv
"$packaging/uv" pip install --quiet --no-index --python with-uv "$source_repository"
holds_the_wheel "$scratch/with-uv"
echo "passed: uv installs the wheel for the hook's repository"

try_hook kschedlint-wheel

sed -i 's/^version = ".*"/version = "999.0.0"/' "$source_repository/Cargo.toml"
git -C "$source_repository" commit --quiet --all --message "a version with no wheel"
configure k8s
blocks "a commit when Cargo.toml's version has no wheel" "kschedlint==999.0.0"
