#!/usr/bin/env bash
# Packs what a Meson build installs into BUILD/walkon_VERSION_ARCH.deb, and prints that path.
# Usage: build_deb.sh BUILD
set -euo pipefail
umask 022

packaging=$(dirname "${BASH_SOURCE[0]}")
build=$(realpath "$1")
maintainer="${DEBFULLNAME:-Walkon} <${DEBEMAIL:-packages@walkon.invalid}>"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

prefix=$(meson introspect --buildoptions "$build" | python3 -c '
import json, sys
print(next(option["value"] for option in json.load(sys.stdin) if option["name"] == "prefix"))')
version=$("$build/walkon" --version | cut -d ' ' -f 2)

mkdir "$work/source"
cp -r "$packaging/debian" "$work/source"
cd "$work/source"

# The installed tree can be moved, so the package needs no build of its own for the prefix /usr.
meson install -C "$build" --no-rebuild --quiet --destdir "$work/staged" >&2
mv "$work/staged$prefix" usr
if [[ ! -x usr/bin/walkon || ! -f usr/share/walkon/web/index.html ]]; then
  echo "A package needs the usual layout and the web client. Run:" >&2
  echo "  meson configure '$build' -Dbindir=bin -Ddatadir=share -Dweb=true" >&2
  exit 1
fi

# pkg-config leaves out the system's own folders only if it knows them by name.
find usr -name '*.pc' -exec sed -i 's|^prefix=.*|prefix=/usr|' {} +

control=$(<debian/control)
printf '%s\n' "${control/@MAINTAINER@/"$maintainer"}" >debian/control
cat >debian/changelog <<END
walkon ($version) unstable; urgency=medium

  * Built from the source tree.

 -- $maintainer  $(date --rfc-email --date "@${SOURCE_DATE_EPOCH:-$EPOCHSECONDS}")
END

make --silent -f debian/rules binary >log 2>&1 || {
  cat log >&2
  exit 1
}
rm -f "$build"/walkon_*.deb
mv ../walkon_*.deb "$build"
echo "$build"/walkon_*.deb
