"""The rows that read through a mount. The daemon and its reader share one core."""

import itertools
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

from peers.run import Row, Run, Word, best_of, megabytes, seconds

ROUNDS = 5
DIRECTORIES, FILES_IN_EACH, LINES_IN_EACH = 100, 200, 8
SMALL_FILES = DIRECTORIES * FILES_IN_EACH
SETTLE_SECONDS = 2  # after which a file's times are trusted to show any change


@contextmanager
def mounted(run: Run, *command: Word) -> Iterator[Path]:
    point = Path(tempfile.mkdtemp(prefix="view-", dir=run.scratch))
    log = point.with_suffix(".log")
    with log.open("w") as errors, subprocess.Popen([*command, point], stderr=errors) as daemon:
        try:
            while not os.path.ismount(point):
                if daemon.poll() is not None:
                    raise SystemExit(f"{command[0]} could not mount: {log.read_text()}")
                time.sleep(0.01)
            yield point
        finally:
            daemon.terminate()


def view(run: Run, source: Path, *flags: str, fresh: bool = False) -> AbstractContextManager[Path]:
    cache = run.scratch / "cache"
    if fresh:
        shutil.rmtree(cache, ignore_errors=True)
    return mounted(run, run.redactfs, "mount", "-f", "--threads=1", "--cache", cache, *flags, source)


def bindfs(run: Run, source: Path) -> AbstractContextManager[Path]:
    return mounted(run, "bindfs", "-f", "-r", "--no-allow-other", source)


def settle() -> None:
    os.sync()
    time.sleep(SETTLE_SECONDS)


def read(path: Path) -> float:
    buffer = bytearray(128 << 10)
    began = time.perf_counter()
    with path.open("rb", buffering=0) as file:
        while file.readinto(buffer):
            pass
    return time.perf_counter() - began


def tar(directory: Path) -> float:
    return seconds("tar", "-cf", "/dev/zero", "-C", directory, ".")  # for /dev/null it reads nothing


def first_read(run: Run) -> Iterator[Row]:
    def through_mount(path: Path) -> float:
        with view(run, path.parent, fresh=True) as point:
            return read(point / path.name)

    paths = {"prose": run.prose, "large log": run.large}
    settle()
    for work, path in paths.items():
        times = best_of(ROUNDS, partial(through_mount, path), partial(run.redact, path, "--style=mask"))
        ours, theirs = (megabytes(path) / took for took in times)
        yield Row(f"{work}, first read, empty cache", "redact", ours, theirs, "MB/s", 0.9)


def large_file(run: Run) -> Iterator[Row]:
    def rates(mount: AbstractContextManager[Path]) -> tuple[float, ...]:
        with mount as point:
            return tuple(megabytes(run.large) / read(point / run.large.name) for _ in range(2))

    source = run.large.parent
    settle()
    rates(view(run, source, fresh=True))
    rounds = [rates(view(run, source)) + rates(bindfs(run, source)) for _ in range(2 * ROUNDS)]
    ours, ours_again, theirs, theirs_again = map(max, zip(*rounds, strict=True))
    yield Row("cached large file, after a remount", "bindfs", ours, theirs, "MB/s", 1)
    yield Row("cached large file, read again", "bindfs", ours_again, theirs_again, "MB/s", 2.5)


def small_tree(run: Run) -> Path:
    """Some lines of the logs in each file, and one that no other file has."""
    root = run.scratch / "small"
    if not root.exists():
        lines = itertools.cycle(run.logs.read_bytes().splitlines(keepends=True))
        for number in range(SMALL_FILES):
            path = root / f"part{number // FILES_IN_EACH}" / f"job{number}.log"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b"".join(itertools.islice(lines, LINES_IN_EACH)) + b"job %d done\n" % number)
        settle()
    return root


def small_files(run: Run) -> Iterator[Row]:
    source = small_tree(run)
    with view(run, source, fresh=True) as our_point, bindfs(run, source) as their_point:
        for point in (our_point, their_point):
            tar(point)
        times = best_of(ROUNDS, partial(tar, our_point), partial(tar, their_point))
    ours, theirs = (SMALL_FILES / took for took in times)
    yield Row("tar of cached small files, read again", "bindfs", ours, theirs, "files/s", 1.3)


def cold_files(run: Run) -> Iterator[Row]:
    def first(backend: str, *flags: str) -> float:
        os.sync()
        for path in source.glob("*/*"):
            with path.open("rb") as file:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        with view(run, source, *flags, fresh=True) as point:
            took = tar(point)
            status = json.loads(subprocess.check_output([run.redactfs, "status", "--json", point]))
        if backend not in status.values():
            raise SystemExit(f"the mount does not use {backend}")
        return took

    source = small_tree(run)
    times = best_of(2, partial(first, "io_uring"), partial(first, "pread", "--no-uring"))
    ours, theirs = (SMALL_FILES / took for took in times)
    yield Row("tar of cold small files, empty cache", "pread backend", ours, theirs, "files/s", 1)
