#!/usr/bin/env bash
# Installs the real tools that judge our packages and receive our releases. The tests start their own sshd, on loopback.
set -euo pipefail
cd "$(dirname "$0")/../.."

clients=(skills@1.7.4 clawhub@0.23.3)
validator=skills-ref==0.1.1

bash .ci/debian.sh openssh-server openssh-client unzip python3-venv

for client in "${clients[@]}"; do
  if ! grep -qs "\"version\": \"${client##*@}\"" ".cache/ship/node_modules/${client%@*}/package.json"; then
    npm install --prefix .cache/ship --ignore-scripts --save-exact --no-audit --no-fund "${clients[@]}"
    break
  fi
done

# The two clients need Node 22 or later, which the project itself does not.
if [ "$(node -p 'parseInt(process.versions.node)')" -lt 22 ] && [ ! -x .cache/ship/node/bin/node ]; then
  if ! command -v micromamba >/dev/null; then
    echo 'Run this with Node 22 or later, or install micromamba so that it can fetch one.' >&2
    exit 1
  fi
  micromamba create -qy -p "$PWD/.cache/ship/node" -c conda-forge nodejs=24
fi

[ -d .cache/ship/python ] || python3 -m venv .cache/ship/python
.cache/ship/python/bin/pip install --quiet --disable-pip-version-check "$validator"
