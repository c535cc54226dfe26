#!/usr/bin/env bash
# The benchmark still runs, and gets the right answers, on its smallest input. Its times are not judged.
source "$(dirname "$0")/../setup.sh"

python bench/run.py scheduler yaml what-if editor capacity --size repo --runs 1 --binary "$KSCHEDLINT"
