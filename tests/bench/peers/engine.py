"""The rows that need no mount. Peers are imported late, so that a row needs only its own."""

import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from peers.run import Row, Run, Word, best_of, megabytes, on_cores

ROUNDS = 5
CALL_LINES = 20
SAMPLE_BYTES = 150_000
START_BYTES = 200
START_RUNS = 100
START_GOAL_MS = 10


def gemm(run: Run) -> Iterator[Row]:
    rounds = [run.figures("kernels") for _ in range(ROUNDS)]
    best = {name: max(figures[name] for figures in rounds) for name in rounds[0]}
    for name, rate in best.items():
        if shape := re.fullmatch(r"gemm (\d+)x(\d+)x(\d+)", name):
            theirs = subprocess.check_output([run.build / "tests/bench/onednn", *shape.groups()])
            yield Row(name, "oneDNN", rate, float(theirs), "GMAC/s", 1)
            if "peak" in best:
                yield Row(name, "peak", rate, best["peak"], "GMAC/s", 0.7)


def forward(run: Run) -> Iterator[Row]:
    from peers import onnx_runtime

    def our_ns(name: str) -> float:
        return run.figures("engine")[name]

    def their_ns(windows: str, length: str) -> float:
        return 1e9 / onnx_runtime.pieces_per_second(int(windows), int(length))

    for name in run.figures("engine"):
        if shape := re.fullmatch(r"forward (\d+)x(\d+)", name):
            ours, theirs = best_of(ROUNDS, partial(our_ns, name), partial(their_ns, *shape.groups()))
            yield Row(name, "ONNX Runtime", 1e3 / ours, 1e3 / theirs, "Mpieces/s", 3)


def sample_calls(path: Path) -> list[str]:
    """Runs of lines from all over the file."""
    lines = path.read_text(errors="replace").splitlines(keepends=True)
    step = CALL_LINES * max(1, path.stat().st_size // SAMPLE_BYTES)
    return ["".join(lines[first : first + CALL_LINES]) for first in range(0, len(lines), step)]


def presidio(run: Run) -> Iterator[Row]:
    import tldextract
    from presidio_analyzer import AnalyzerEngine

    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())  # or it reaches for the network
    analyze = partial(AnalyzerEngine().analyze, language="en", score_threshold=0.35)
    analyze("Ann Lee, ann@example.org, +1 202 555 0143")  # loads what is loaded late
    for work, path, goal in (("prose", run.prose, 80), ("logs", run.logs, 500)):
        calls = sample_calls(path)
        began = time.process_time()
        for call in calls:
            analyze(call)
        theirs = len("".join(calls).encode()) / 1e6 / (time.process_time() - began)
        (ours,) = best_of(ROUNDS, partial(run.redact, path))
        yield Row(work, "Presidio", megabytes(path) / ours, theirs, "MB/s", goal)


def scalar(run: Run) -> Iterator[Row]:
    head = run.scratch / "head.txt"
    head.write_bytes(run.prose.read_bytes()[: 1 << 19])
    for work, path in (("prose", head), ("logs", run.logs)):
        ours, theirs = best_of(1, partial(run.redact, path), partial(run.redact, path, "--kernel=scalar"))
        yield Row(work, "scalar tier", megabytes(path) / ours, megabytes(path) / theirs, "MB/s", 4)


def threads(run: Run) -> Iterator[Row | str]:
    if len(run.cores) < 2:
        yield "two threads: there is only one processor"
        return
    prose = run.scratch / "long.txt"
    prose.write_bytes(run.prose.read_bytes() * 3)

    def apart(path: Path, *flags: str) -> float:
        """The time for one file when two processes do one each: all that the machine can give."""
        with ThreadPoolExecutor(2) as pool:
            return statistics.mean(pool.map(lambda _: run.redact(path, *flags), range(2))) / 2

    for work, path, flags in (("prose, no memo", prose, ["--no-memo"]), ("large log", run.large, [])):
        with on_cores(run.cores):
            redact = partial(run.redact, path, *flags)
            times = best_of(ROUNDS, redact, partial(redact, threads=2), partial(apart, path, *flags))
        one, two, both = (megabytes(path) / took for took in times)
        yield Row(f"{work}, two threads", "one thread", two, one, "MB/s", 1.8)
        yield Row(f"{work}, two processes", "one thread", both, one, "MB/s", None)


def first_byte_ms(*command: Word) -> float:
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout and process.stdout.read(1)
        took = time.perf_counter() - began
        process.stdout.read()
    return took * 1e3


def start(run: Run) -> Iterator[str]:
    path = run.scratch / "short.txt"
    path.write_bytes(run.prose.read_bytes()[:START_BYTES])
    pairs = [
        (first_byte_ms(run.redactfs, "redact", path), first_byte_ms("cat", path)) for _ in range(START_RUNS)
    ]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    verdict = "holds" if ours - theirs <= START_GOAL_MS else "MISSES"
    times = f"{ours:10.2f} {theirs:10.2f} {'ms':<9} {ours - theirs:+8.2f}"
    yield f"{'start to first byte':<38} {'cat':<16} {times}  {verdict} +{START_GOAL_MS}"
