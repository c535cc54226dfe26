# shellcheck shell=bash
# Sourced after scratch.sh: `try_hook ID` commits in a scratch repository, through the real pre-commit and that hook.
: "${scratch:?}" "${source_repository:?}"
fixtures=$PWD/.ci/checks/report
export PRE_COMMIT_HOME=$scratch/pre-commit

passes() {
  git add --all
  git commit --message change >"$scratch/log" 2>&1 || die "$hook blocks $1: $(cat "$scratch/log")"
  grep -q 'kschedlint\.*Passed' "$scratch/log" || die "$hook did not run for $1"
  echo "passed: $hook lets through $1"
}

# $2 is text that the report must hold.
blocks() {
  git add --all
  if git commit --message change >"$scratch/log" 2>&1; then die "$hook lets through $1"; fi
  grep -qF -- "$2" "$scratch/log" || die "$hook blocks $1 without saying $2: $(cat "$scratch/log")"
  git reset --quiet --hard
  echo "passed: $hook blocks $1"
}

configure() {
  cat >.pre-commit-config.yaml <<CONFIG
repos:
  - repo: $source_repository
    rev: $(git -C "$source_repository" rev-parse HEAD)
    hooks:
      - id: $hook
        args: [$1]
CONFIG
}

try_hook() {
  hook=$1
  mkdir -p "$scratch/with-$hook/k8s"
  cd "$scratch/with-$hook" || exit
  git init --quiet
  cp "$fixtures/cluster.yaml" .
  configure k8s
  git add --all
  git commit --quiet --message start
  pre-commit install >/dev/null

  sed 's/disk: ssd/disk: sdd/' "$fixtures/web.yaml" >k8s/web.yaml
  blocks "a misspelt nodeSelector" k8s/web.yaml:12:15
  mkdir -p k8s
  cp "$fixtures/web.yaml" k8s
  passes "the corrected nodeSelector"
  sed -i 's/disk: ssd/disk: hdd/' cluster.yaml
  blocks "a change to the inventory alone" k8s/web.yaml:12:
  echo 'no-such-setting: 1' >.kschedlint.yaml
  blocks "a change to the configuration alone" .kschedlint.yaml:1:

  sed 's/disk: ssd/disk: sdd/; s/web/old/' "$fixtures/web.yaml" >k8s/old.yaml
  git add --all
  git commit --quiet --no-verify --message "an old error"
  configure "k8s, --since=HEAD"
  passes "an old error, with --since=HEAD"
  sed -i 's/disk: ssd/disk: sdd/' k8s/web.yaml
  blocks "a new error, with --since=HEAD" "1 new error"
}
