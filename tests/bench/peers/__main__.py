"""Prints each figure of redactfs, its peer's, their ratio and the ratio to reach."""

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from peers import engine, marks, mount
from peers.run import Row, Run, on_cores

ROWS: dict[str, Callable[[Run], Iterator[Row | str]]] = {
    "gemm": engine.gemm,
    "forward": engine.forward,
    "presidio": engine.presidio,
    "scalar": engine.scalar,
    "threads": engine.threads,
    "start": engine.start,
    "first": mount.first_read,
    "marks": marks.imported,
    "large": mount.large_file,
    "small": mount.small_files,
    "cold": mount.cold_files,
}


def join(sources: list[Path], target: Path) -> Path:
    target.parent.mkdir()
    with target.open("wb") as joined:
        for source in sources:
            with source.open("rb") as part:
                shutil.copyfileobj(part, joined)
    return target


def main() -> None:
    parser = argparse.ArgumentParser(prog="peers", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the build directory, on a disk")
    parser.add_argument("--prose", type=Path, nargs="+", required=True, help="English, no line twice")
    parser.add_argument("--logs", type=Path, nargs="+", required=True)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    with tempfile.TemporaryDirectory(prefix="peers-", dir=build) as name:
        scratch = Path(name)
        os.environ.update(XDG_STATE_HOME=str(scratch / "state"), OMP_NUM_THREADS="1")
        prose = join(arguments.prose, scratch / "prose" / "prose.txt")
        logs = join(arguments.logs, scratch / "logs" / "joined.log")
        run = Run(build, scratch, prose, logs, sorted(os.sched_getaffinity(0)))
        print(f"{'work':<38} {'against':<16} {'redactfs':>10} {'peer':>10} {'ratio':>18}")
        with on_cores(run.cores[-1:]):
            for row in arguments.rows:
                for line in ROWS[row](run):
                    print(line, flush=True)


main()
