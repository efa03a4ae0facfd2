# What the mounts through redactfs-onnx share.
# shellcheck shell=bash
source tests/support/mount.sh

VENV=${REDACTFS_VENV:-$ROOT/build/venv}
ONNX=$VENV/bin/redactfs-onnx
[[ -x $ONNX ]] || skip "no Python environment with redactfs-onnx: 'make check-python' makes one"
