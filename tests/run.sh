#!/usr/bin/env bash
# Usage: tests/run.sh [MAKE-ARGUMENT...]
# Installs what is missing, builds redactfs and runs the tests.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/install-packages.sh build gpu mount test
make -s -j"$(nproc)" check "$@"
