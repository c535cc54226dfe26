#!/usr/bin/env bash
# Edits files in a real Neovim, with the settings that docs/editors.md gives. Then runs the tests of the language server
# that need Helm and Kustomize.
source "$(dirname "$0")/../setup.sh"

if [ ! -x "$tools/neovim/bin/nvim" ]; then
  micromamba create --yes --quiet --prefix "$tools/neovim" --channel conda-forge 'nvim=0.12'
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# shellcheck disable=SC2016
sed -n '/^```lua$/,/^```$/{/^```/!p}' docs/editors.md >"$scratch/init.lua"
cp -r testdata/demo "$scratch/demo"
git -C "$scratch/demo" init --quiet

PATH=$(dirname "$KSCHEDLINT"):$PATH XDG_STATE_HOME=$scratch XDG_CACHE_HOME=$scratch EDITS=$PWD/.ci/checks/editor/edits.lua \
  env --chdir "$scratch/demo" "$tools/neovim/bin/nvim" --headless -n -i NONE -u "$scratch/init.lua" -c 'lua dofile(vim.env.EDITS)'

cargo test --test cli lsp:: -- --ignored | tee "$scratch/tests"
grep -q '^test result: ok. [1-9]' "$scratch/tests"
