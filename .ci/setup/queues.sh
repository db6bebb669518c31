#!/usr/bin/env bash
# Installs Debian's Redis and PostgreSQL. The queue tests start servers of their own, on loopback, and end them.
set -euo pipefail

packages=()
command -v redis-server >/dev/null || packages+=(redis-server)
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || packages+=(postgresql)

if [ "${#packages[@]}" -gt 0 ]; then
  if [ "$(id -u)" = 0 ]; then as_root=(env); else as_root=(sudo); fi
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qy "${packages[@]}"
fi
