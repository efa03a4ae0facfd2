import hashlib
import json
import shutil
import subprocess
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import tiny
from support import answers, batch, run

from redactfs_onnx.errors import TaggerError
from redactfs_onnx.lock import DEFAULT, LOCK_NAME, Lock, read_lock
from redactfs_onnx.store import PinnedModel, home_of, pin

COMMIT = "1234567890" * 4
REQUESTS = b"use cpu\n" + batch(b"{a}")
ANSWERS = ["ok", "span 0 1 2 PERSON", "done 1"]


@pytest.fixture
def hub(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """A local hub on which every repository holds the files of the folder that is yielded."""
    folder = tiny.make(tmp_path / "hub")

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self) -> None:
            revision, _, name = self.path.partition("/resolve/")[2].partition("/")
            found = (folder / name).is_file()
            data = (folder / name).read_bytes() if found else b""
            self.send_response(200 if found else 404)
            self.send_header("X-Repo-Commit", COMMIT if revision == "main" else revision)
            self.send_header("ETag", hashlib.sha256(data).hexdigest())
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data if self.command == "GET" else b"")

        do_GET = do_HEAD

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield folder
        server.shutdown()


def test_download_pins_and_then_only_repairs(hub: Path) -> None:
    with pytest.raises(TaggerError, match="run: redactfs-onnx download ex/tiny"):
        PinnedModel("ex/tiny")
    assert run("download", "ex/tiny").returncode == 0
    folder = home_of("ex/tiny")
    names = ["config.json", "onnx/model.onnx", "onnx/weights.bin", "tokenizer.json"]
    assert json.loads((folder / LOCK_NAME).read_text()) == {
        "version": 1,
        "repository": "ex/tiny",
        "revision": COMMIT,
        "graph": "onnx/model.onnx",
        "sha256": {name: hashlib.sha256((hub / name).read_bytes()).hexdigest() for name in names},
    }
    listing = subprocess.check_output(["sha256sum", *names], cwd=hub)
    assert PinnedModel("ex/tiny").lock.digest == hashlib.sha256(listing).hexdigest()

    (folder / "onnx/weights.bin").write_bytes(b"damaged")
    (hub / "tokenizer.json").unlink()
    assert run("download", "ex/tiny").returncode == 0
    assert answers(run("--model", "ex/tiny", requests=REQUESTS)) == ANSWERS


def test_the_default_must_match_the_built_in_pins(hub: Path) -> None:
    shutil.copy(hub / "onnx/model.onnx", hub / DEFAULT.graph)
    result = run("download")
    assert result.returncode == 1 and b"model_q4.onnx does not have its pinned digest" in result.stderr
    assert not (home_of(DEFAULT.repository) / DEFAULT.graph).exists()
    assert run().stdout.endswith(b"is missing; run: redactfs-onnx download\n")


def test_a_lock_file_cannot_change_the_built_in_pins(tmp_path: Path) -> None:
    Lock(DEFAULT.repository, DEFAULT.revision, DEFAULT.graph, dict.fromkeys(DEFAULT.sha256, "0")).write(
        tmp_path / "x"
    )
    assert read_lock(tmp_path / "x") == DEFAULT


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["download", "--onnx", "onnx/model_q4f16.onnx"], b"secrets as background"),
        (["download", "ex/tiny", "--onnx", "other.onnx"], b"the model has no other.onnx"),
        (["download", "ex/tiny", "--onnx", "../x.onnx"], b"outside the model's folder"),
        (["download", "../tiny"], b"for a folder, use pin"),
        (["pin", "ex/tiny"], b"use download"),
    ],
)
def test_refusals(hub: Path, words: list[str], message: bytes) -> None:
    result = run(*words)
    assert (result.returncode, result.stdout) == (1, b"") and message in result.stderr.splitlines()[-1]


def test_a_folder_is_pinned_before_use(tmp_path: Path) -> None:
    folder, lock = tiny.make(tmp_path / "a b"), tmp_path / "elsewhere.lock"
    with pytest.raises(TaggerError, match="run: redactfs-onnx pin '.*a b'"):
        PinnedModel(str(folder))
    assert run("pin", folder, "--lock", lock).returncode == 0
    assert PinnedModel(str(folder), lock).checked_graph() == folder / "onnx/model.onnx"
    (folder / "onnx/weights.bin").unlink()
    with pytest.raises(TaggerError, match="no onnx/weights.bin"):
        pin(folder, None, None)


def test_only_download_uses_the_network(hub: Path, model: Path, home: Path, tmp_path: Path) -> None:
    trace = tmp_path / "trace"
    strace = ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "signal=none", "-e", "socket", "-o", str(trace)]
    if not shutil.which("strace") or subprocess.run([*strace, "true"]).returncode:
        pytest.skip("strace is missing or may not trace")

    def sockets(*words: str | Path) -> str:
        assert run(*words, requests=REQUESTS, under=strace).returncode == 0
        return trace.read_text()

    assert sockets("check", "--model", model) == sockets("plan") == sockets("pin", model) == ""
    assert not list(home.iterdir()), "ONNX Runtime keeps its telemetry there"
    assert "AF_INET" in sockets("download", "ex/tiny")
    assert sockets("serve", "--model", "ex/tiny") == ""
