#!/usr/bin/env bash
# Installs Chromium and fonts for Chinese, in which the slow tier drives the dashboard.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash .ci/debian.sh chromium fonts-noto-cjk
