"""Running the program as its users do."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path


def run(
    *words: str | Path, requests: bytes = b"", under: Sequence[str] = ()
) -> subprocess.CompletedProcess[bytes]:
    command = [*under, sys.executable, "-m", "redactfs_onnx", *map(str, words)]
    return subprocess.run(command, input=requests, capture_output=True, timeout=120)


def batch(*texts: bytes) -> bytes:
    return b"tag %d\n" % len(texts) + b"".join(b"%d\n%s\n" % (len(text), text) for text in texts)


def answers(result: subprocess.CompletedProcess[bytes]) -> list[str]:
    return result.stdout.decode().partition("ready\n")[2].splitlines()
