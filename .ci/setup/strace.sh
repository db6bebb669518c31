#!/usr/bin/env bash
# Installs Debian's strace, with which the stress tests spoil SQLite's own writes.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash .ci/debian.sh strace
