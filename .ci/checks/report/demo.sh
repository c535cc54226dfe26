# shellcheck shell=bash
# Sourced after scratch.sh: `checks_the_demo FOLDER COMMAND...` holds an installed program against $KSCHEDLINT.
expected=$(cd testdata/demo && "$KSCHEDLINT" check --format json) || [ $? = 1 ]
grep -q '"severity": "error"' <<<"$expected" || die "the demo has no error"

checks_the_demo() {
  local demo=$1 status=0 report
  shift
  report=$(cd "$demo" && "$@" check --format json) || status=$?
  [ "$status" = 1 ] || die "$* exits with $status on the demo"
  diff <(echo "$expected") <(echo "$report") || die "$* reports otherwise on the demo"
  "$@" rule invalid-syntax | grep -q '^## Why' || die "$* lacks the rules' pages"
}
