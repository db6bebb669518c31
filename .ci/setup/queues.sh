#!/usr/bin/env bash
# Installs Debian's Redis and PostgreSQL. The queue tests start servers of their own, on loopback, and end them.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash .ci/debian.sh redis-server postgresql
