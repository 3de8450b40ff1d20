#!/usr/bin/env bash
# Does what a stranger would: clones a git URL, installs, packages and deletes the clone. This is
# the tests' only optimised build. It leaves, in the folder OUTPUT:
#   moved/         a tree that was installed with --prefix, and then moved
#   unusual/       a tree with another bindir and datadir, installed with DESTDIR
#   walkon_*.deb   the package
# Usage: from_clone.sh OUTPUT
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
mkdir -p "$1"
output=$(realpath "$1")
rm -rf "$output"/{moved,unusual,walkon_*.deb}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The origin is a new repository of the files as they are now, committed or not. The caller's git
# settings stay out of it, and so does the index of a hook that runs the tests.
# shellcheck disable=SC2046
unset $(git rev-parse --local-env-vars)
export GIT_CONFIG_GLOBAL=/dev/null
snapshot() {
  git -C "$root" --git-dir "$work/origin.git" --work-tree . \
    -c user.name=test -c user.email= -c core.compression=0 "$@"
}
git init --quiet --bare "$work/origin.git"
snapshot add --all
snapshot commit --quiet --message "The working tree"
git clone --quiet "file://$work/origin.git" "$work/clone"
cd "$work/clone"

meson setup build --prefix "$work/prefix" -Dtests=disabled
meson install -C build
mv "$work/prefix" "$output/moved"

./dev package
mv build/walkon_*.deb "$output"

meson configure build --prefix /opt/walkon --bindir "lib exec/bin" --datadir /srv/data
DESTDIR=$output/unusual meson install -C build

# These are here because they link the optimised objects, which go with the clone.
meson configure build -Dtests=enabled
meson test -C build --print-errorlogs --timeout-multiplier 4 --suite long
