#!/usr/bin/env bash
# Packs a release's archive and checksum, under the names that find.sh and cargo-binstall ask for.
# Usage, from the repository's root: package.sh BINARY TARGET FOLDER. The kubectl plugin must be beside BINARY.
# shellcheck source=.github/action/common.sh
source "$(dirname "$0")/common.sh"

binary=$1 archive=kschedlint-$2.tar.gz folder=$3
contents=$(mktemp -d)
trap 'rm -rf "$contents"' EXIT
program=$(basename "$binary")
cp "$binary" "$(dirname "$binary")/kubectl-schedlint${program#kschedlint}" LICENSE NOTICE README.md "$contents"
mkdir -p "$folder"
(cd "$contents" && tar -czf - -- *) >"$folder/$archive"
echo "$(sha256 <"$folder/$archive")  $archive" >"$folder/$archive.sha256"
