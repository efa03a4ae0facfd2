"""Which files make a model, and the digests that they must have."""

import hashlib
import json
import mmap
import os
import posixpath
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from .errors import TaggerError

VERSION = 1
LOCK_NAME = "redactfs-onnx.lock"
CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
CALIBRATION = "viterbi_calibration.json"
USUAL_GRAPHS = ("onnx/model.onnx", "model.onnx")
# The start of a TensorProto's external_data entry whose key is "location", up to the value's length.
LOCATION = re.compile(rb"\x6a[\x80-\xff]?[\x00-\x7f]\x0a\x08location\x12([\x80-\xff]?)([\x00-\x7f])")


@dataclass(frozen=True)
class Lock:
    repository: str
    revision: str
    graph: str
    sha256: dict[str, str]

    @property
    def digest(self) -> str:
        """Of what `sha256sum` prints for the files, sorted by name."""
        listing = "".join(f"{digest}  {name}\n" for name, digest in sorted(self.sha256.items()))
        return hashlib.sha256(listing.encode()).hexdigest()

    def write(self, path: Path) -> None:
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        draft.write_text(json.dumps({"version": VERSION, **asdict(self)}, indent=2) + "\n")
        draft.replace(path)


# redactfs-onnx(1) says where these digests come from.
DEFAULT = Lock(
    repository="openai/privacy-filter",
    revision="7ffa9a043d54d1be65afb281eddf0ffbe629385b",
    graph="onnx/model_q4.onnx",
    sha256={
        "onnx/model_q4.onnx": "8f7dee8b46d096f052b359375dfba5d983cc4d18c44a783bf548615c472f8dea",
        "onnx/model_q4.onnx_data": "f30998e28c71c5374cc7e8b7de8f0f83e981592c0c2d652d2ad4928454dbb496",
        CONFIG: "b2b26a4a4a000639ad30b0c264adbefe365bdb567fbd7bb27303b8c438375bd1",
        TOKENIZER: "0614fe83cadab421296e664e1f48f4261fa8fef6e03e63bb75c20f38e37d07d3",
        CALIBRATION: "bbc8611ef08a55ed72d64856cbbbb9a91db8dfa881f0a92e2afbad6e4bbc775a",
    },
)


def built_in_pins(repository: str, revision: str) -> dict[str, str]:
    return DEFAULT.sha256 if (repository, revision) == (DEFAULT.repository, DEFAULT.revision) else {}


def read_lock(path: Path) -> Lock:
    try:
        match json.loads(path.read_bytes()):
            case {"version": int(version)} if version != VERSION:
                raise TaggerError(f"{path} has version {version}, not {VERSION}: upgrade redactfs-onnx")
            case {
                "version": int(),
                "repository": str(repository),
                "revision": str(revision),
                "graph": str(graph),
                "sha256": dict(sha256),
            } if graph in sha256:
                pins = built_in_pins(repository, revision)
                return Lock(repository, revision, graph, {n: pins.get(n, str(d)) for n, d in sha256.items()})
    except ValueError:
        pass
    raise TaggerError(f"{path} is damaged: delete it, then download or pin the model again")


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def weight_files(folder: Path, graph: str) -> set[str]:
    """The files that ONNX Runtime will read besides the graph."""
    if not (folder / graph).stat().st_size:
        raise TaggerError(f"{folder / graph} is empty: export the model again")
    names = set()
    with (folder / graph).open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        for entry in LOCATION.finditer(data):
            size = entry[2][0] << 7 | entry[1][0] & 0x7F if entry[1] else entry[2][0]
            name = os.fsdecode(data[entry.end() : entry.end() + size])
            names.add(inside(posixpath.join(posixpath.dirname(graph), name)))
    return names


def inside(name: str) -> str:
    plain = posixpath.normpath(name)
    if plain.startswith(("/", "../")):
        raise TaggerError(f"{name} lies outside the model's folder: use a path within it")
    return plain


def survey(folder: Path, graph: str | None, has: Callable[[str], bool]) -> tuple[str, dict[str, str]]:
    """Find the graph and the digests of all that it needs. After `has(name)`, that file is in the folder."""

    def first(advice: str, *names: str) -> str:
        if found := next(filter(has, dict.fromkeys(names)), None):
            return found
        raise TaggerError(f"the model has no {' or '.join(dict.fromkeys(names))}: {advice}")

    graphs = [inside(graph)] if graph else USUAL_GRAPHS
    graph = first("name its graph with --onnx, or export it to ONNX and pin that folder", *graphs)
    beside = posixpath.dirname(graph)
    names = [graph]
    for name in (CONFIG, TOKENIZER):
        names.append(first("save it with transformers' save_pretrained", posixpath.join(beside, name), name))
    names += [first("the graph's weights are there", name) for name in sorted(weight_files(folder, graph))]
    names += filter(has, [CALIBRATION])
    return graph, {name: digest_of(folder / name) for name in names}
