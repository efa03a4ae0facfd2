"""The row for an export: how much sooner a receiver has its view."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator

from peers.mount import ROUNDS, read, settle, view
from peers.run import Row, Run, best_of, megabytes


def imported(run: Run) -> Iterator[Row]:
    """From an empty cache to the view's last byte, with the import and the mount's start counted."""
    cache, marks = run.scratch / "cache", run.scratch / "prose.marks"

    def first_view(imports: bool) -> float:
        shutil.rmtree(cache, ignore_errors=True)
        began = time.perf_counter()
        if imports:
            command = [str(run.redactfs), "cache", "import", "--cache", str(cache)]
            subprocess.run(command, input=marks.read_bytes(), stdout=subprocess.DEVNULL, check=True)
        with view(run, run.prose.parent) as point:
            read(point / run.prose.name)
            took = time.perf_counter() - began
            status = json.loads(subprocess.check_output([run.redactfs, "status", "--json", point]))
        if imports and status["blocks_tagged"]:
            raise SystemExit("the model ran after an import")
        return took

    settle()
    export = [str(run.redactfs), "cache", "export", "--no-cache", str(run.prose.parent)]
    marks.write_bytes(subprocess.run(export, capture_output=True, check=True).stdout)
    times = best_of(ROUNDS, lambda: first_view(True), lambda: first_view(False))
    ours, theirs = (megabytes(run.prose) / took for took in times)
    yield Row("prose, import and first read", "first read", ours, theirs, "MB/s", 5)
