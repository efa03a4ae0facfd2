"""What one round of training reads."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from train import augment, datasets, generate
from train.document import Document
from train.examples import Window, windows_of
from train.features import Featuriser
from train.generate.names import Names

SWAPPED_SHARE = 0.3
JOINED_SHARE = 0.25
GENERATED_BYTES = 3_000_000
# A round reads this much of each source, at most.
SOURCE_BYTES = 220_000
MAX_READINGS = 8
# Multiples of that, for the kinds of text that matter most or are hardest. A small source
# listed here is read up to MAX_READINGS times.
WEIGHTS = {
    "btc": 3,
    "cmrc": 2.5,
    "crossner": 1.5,
    "gum": 1.5,
    "logs": 2.5,
    "mail": 1.5,
    "ntrex_ar": 2.5,
    "ntrex_el": 2.5,
    "ntrex_he": 2.5,
    "ntrex_hi": 0.6,
    "ntrex_ko": 2.5,
    "ntrex_sk": 1.5,
    "reddit": 3,
    "sec_filings": 0.3,
    "turku": 0.5,
    "tweebank": 1.5,
    "uner_en_ewt": 3,
    "uner_sk_snk": 1.5,
    "uner_zh_gsdsimp": 2.5,
    "wnut17": 2,
}


@dataclass
class Source:
    documents: list[Document]
    share: float  # readings of each document in a round


def _source(path: Path, documents: list[Document]) -> Source:
    size = sum(len(document.text.encode()) for document in documents)
    wanted = SOURCE_BYTES * WEIGHTS.get(path.stem, 1)
    return Source(documents, min(wanted / size, MAX_READINGS if path.stem in WEIGHTS else 1))


class Mix:
    def __init__(self, data: Path, corpus: Path, featuriser: Featuriser) -> None:
        self._lists = data / "lists"
        self._names = Names(self._lists)
        self._featuriser = featuriser
        self._sources = [
            _source(path, read(path))
            for folder, read in ((corpus, datasets.read_corpus), (data / "train", datasets.read_set))
            for path in sorted(folder.glob("*.jsonl"))
        ]

    def _documents(self, rng: Random) -> Iterator[Document]:
        for source in self._sources:
            for document in source.documents:
                for _ in range(int(source.share + rng.random())):
                    swapped = augment.swap_names(document, self._names, rng, SWAPPED_SHARE)
                    named = augment.name_the_unnamed(swapped, self._names, rng)
                    yield augment.scatter_names(named, self._names, rng)
        yield from self._generated(rng)

    def _generated(self, rng: Random) -> Iterator[Document]:
        left = GENERATED_BYTES
        held = None
        for document in generate.documents(self._lists, rng.getrandbits(32)):
            left -= len(document.text.encode())
            if left < 0:
                break
            if document.key:
                yield document
            elif held:
                yield augment.joined(held, replace(document, records=False))
                held = None
            elif rng.random() < JOINED_SHARE:
                held = document
            else:
                yield document

    def draw(self, rng: Random) -> Iterator[Window]:
        for document in self._documents(rng):
            yield from windows_of(augment.retype(document, rng), self._featuriser, rng)
