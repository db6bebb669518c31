#!/usr/bin/env bash
# Installs Chromium and fonts for Chinese, in which the slow tier drives the dashboard.
set -euo pipefail

dpkg -s chromium fonts-noto-cjk >/dev/null 2>&1 && exit
if [ "$(id -u)" = 0 ]; then as_root=(env); else as_root=(sudo); fi
"${as_root[@]}" apt-get update -q
"${as_root[@]}" apt-get install -qy --no-install-recommends chromium fonts-noto-cjk
