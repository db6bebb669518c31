#!/usr/bin/env bash
# Installs tesseract, which the slow tier's OCR test runs.
set -euo pipefail

command -v tesseract >/dev/null && exit
if [ "$(id -u)" = 0 ]; then as_root=(env); else as_root=(sudo); fi
"${as_root[@]}" apt-get update -q
"${as_root[@]}" apt-get install -qy tesseract-ocr
