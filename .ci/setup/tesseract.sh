#!/usr/bin/env bash
# Installs tesseract, which the slow tier's OCR test runs.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash .ci/debian.sh tesseract-ocr
