"""Models on this machine. Nothing is read from one without its digest being checked."""

import hashlib
import os
import posixpath
import re
import shlex
from pathlib import Path

from .errors import TaggerError
from .lock import DEFAULT, LOCK_NAME, Lock, digest_of, read_lock, survey, weight_files

REPOSITORY = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)


def home_of(repository: str) -> Path:
    data = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    return Path(data, "redactfs/onnx", repository.replace("/", "--"))


def pin(folder: Path, graph: str | None, lock_path: Path | None) -> Lock:
    if not folder.is_dir():
        raise TaggerError(f"{folder} is not a folder; for a model on the hub, use download")
    found = survey(folder, graph, lambda name: (folder / name).is_file())
    lock = Lock(folder.resolve().name, "local", *found)
    try:
        lock.write(lock_path or folder / LOCK_NAME)
    except OSError as error:
        raise TaggerError(f"cannot write the lock file: {error.strerror}; name another with --lock") from None
    return lock


class PinnedModel:
    def __init__(self, name: str, lock_path: Path | None = None) -> None:
        self.folder = Path(name).expanduser()
        if self.folder.is_dir():
            command = ["pin", str(self.folder), *(["--lock", str(lock_path)] if lock_path else [])]
            self.remedy = f"if you trust its files, run: redactfs-onnx {shlex.join(command)}"
        elif REPOSITORY.fullmatch(name):
            self.folder = home_of(name)
            self.remedy = "run: redactfs-onnx download" + (f" {name}" if name != DEFAULT.repository else "")
        else:
            raise TaggerError(f"--model {name} is neither a folder nor a repository such as owner/name")
        lock_path = lock_path or self.folder / LOCK_NAME
        if not lock_path.is_file():
            raise TaggerError(f"{lock_path} is missing; {self.remedy}")
        self.lock = read_lock(lock_path)

    def has(self, role: str) -> bool:
        return role in map(posixpath.basename, self.lock.sha256)

    def read(self, role: str) -> bytes:
        """The file of this base name, as it was pinned."""
        name = next((name for name in self.lock.sha256 if posixpath.basename(name) == role), role)
        data = self._path(name).read_bytes()
        self._compare(name, hashlib.sha256(data).hexdigest())
        return data

    def checked_graph(self) -> Path:
        graph = self.lock.graph
        self._compare(graph, digest_of(self._path(graph)))
        for name in sorted(weight_files(self.folder, graph)):
            self._compare(name, digest_of(self._path(name)))
        return self.folder / graph

    def _path(self, name: str) -> Path:
        path = self.folder / name
        if not path.is_file():
            raise TaggerError(f"{path} is missing; {self.remedy}")
        return path

    def _compare(self, name: str, digest: str) -> None:
        if digest != self.lock.sha256.get(name):
            raise TaggerError(f"{self.folder / name} does not have its pinned digest; {self.remedy}")
