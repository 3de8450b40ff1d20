#!/usr/bin/env bash
# Installs, upgrades, removes and purges the package in an overlay of this system, which only this
# script sees and which ends with it. It exits with 77 where it cannot have one.
# Usage: life_cycle.sh DEB EMPTY_FOLDER
set -euo pipefail

live() {
  local data=/var/lib/walkon
  dpkg() { command dpkg --no-triggers "$@" >&2; }
  token() { runuser -u walkon -- walkon token --data $data "$@"; }

  dpkg --install /walkon.deb
  [[ $(stat -c '%U %a' $data) == 'walkon 700' ]]
  [[ ! -L /etc/systemd/system/multi-user.target.wants/walkon.service ]]
  token --role author --name Kept
  echo '# Kept' >>/etc/default/walkon

  dpkg --install /walkon.deb
  grep -q Kept /etc/default/walkon

  dpkg --remove walkon
  [[ ! -e /usr/bin/walkon && ! -e /usr/share/walkon ]]
  grep -q Kept /etc/default/walkon

  dpkg --purge walkon
  [[ ! -e /etc/default/walkon ]]

  dpkg --install /walkon.deb
  [[ $(token --list) == *Kept ]]
}

overlay() {
  mount -t tmpfs tmpfs "$2" && cd "$2" && mkdir upper work root &&
    mount -t overlay overlay -o lowerdir=/,upperdir=upper,workdir=work root &&
    mount -t tmpfs tmpfs root/run && mount -t tmpfs tmpfs root/dev &&
    mknod -m 666 root/dev/null c 1 3 && mknod -m 444 root/dev/urandom c 1 9 &&
    [[ -f root/var/lib/dpkg/status && -x root/usr/bin/dpkg ]] || exit 77
  cp "$1" root/walkon.deb
  chroot root bash -eux -c 'dpkg --purge walkon; rm -rf /var/lib/walkon; live'
}

export -f live overlay
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
unshare --mount true || exit 77
unshare --mount bash -eu -c 'overlay "$@"' - "$(realpath "$1")" "$2"
