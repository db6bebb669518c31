#!/usr/bin/env bash
# Installs the four real hosts, at the versions that the slow tier is written for, into .cache/hosts.
set -euo pipefail
cd "$(dirname "$0")/../.."

hosts=(@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 @google/gemini-cli@0.72.0 opencode-ai@1.19.5)

# They run with loopback as their only network.
bash .ci/debian.sh util-linux iproute2

for host in "${hosts[@]}"; do
  if ! grep -qs "\"version\": \"${host##*@}\"" ".cache/hosts/node_modules/${host%@*}/package.json"; then
    npm install --prefix .cache/hosts --ignore-scripts --save-exact --no-audit --no-fund "${hosts[@]}"
    break
  fi
done
