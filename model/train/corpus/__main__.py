"""Writes one NAME.jsonl of documents for each source of real text."""

import argparse
import dataclasses
import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from train.corpus.distil import Distiller
from train.corpus.heldout import HeldOut
from train.corpus.labelled import CORPORA
from train.corpus.lines import PERSON, Line, join, without_people, without_titles
from train.corpus.masks import unmask
from train.corpus.multilingual import tune
from train.corpus.name_lists import NameLists
from train.corpus.prose import label_sentence
from train.corpus.teacher import ENGLISH, Teacher
from train.corpus.unlabelled import SOURCES, Source
from train.document import Document

_DOCUMENT_LINES = 12
# The corpora that the multilingual teacher learns from.
_TUNING = ("germeval", "winer", "kpwr", "norne", "webbnyheter", "weibo", "crossner")


@dataclasses.dataclass
class _Labeller:
    sources: Path
    names: NameLists
    held_out: HeldOut

    @cached_property
    def _english(self) -> Teacher:
        return Teacher(ENGLISH, self.sources / "teacher.jsonl")

    @cached_property
    def _multilingual(self) -> Teacher:
        folder = self.sources / "multilingual"
        if not folder.exists():
            tune([self.read(name)[0] for name in _TUNING], folder)
        return Teacher(str(folder), folder / "answers.jsonl")

    def _distil(self, source: Source) -> Iterable[Line]:
        texts = source.sample(self.sources)
        if source.is_prose:
            answers = (self._english if source.language == "en" else self._multilingual).ask(texts)
            lines = [label_sentence(text, answers[text]) for text in texts]
        else:
            lines = Distiller(self._english, self.names).label(texts)
        if not source.has_names:
            lines = [without_people(line) for line in lines]
        return unmask(lines, self.names) if source.is_masked else lines

    def read(self, name: str) -> tuple[list[Line], Document]:
        """The labelled lines of a source, and an empty document with what its documents have in common."""
        lines: Iterable[Line]
        if corpus := CORPORA.get(name):
            lines = (line for line in corpus.lines(self.sources) if line.text)
            template = Document("", language=corpus.language, judged=(PERSON,))
        else:
            source = SOURCES[name]
            lines = self._distil(source)
            template = Document("", language=source.language, judged=source.judged, records=source.records)
        return [without_titles(line) for line in lines if not self.held_out.overlaps(line.text)], template


def _documents(lines: Sequence[Line], template: Document) -> Iterator[Document]:
    for first in range(0, len(lines), _DOCUMENT_LINES):
        text, spans = join(lines[first : first + _DOCUMENT_LINES])
        yield dataclasses.replace(template, text=text, spans=spans)


def _write(path: Path, documents: Sequence[Document]) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as file:
        for document in documents:
            print(json.dumps(dataclasses.asdict(document)), file=file)
    partial.replace(path)
    words = sum(len(document.text.split()) for document in documents)
    people = sum(span.label == PERSON for document in documents for span in document.spans)
    print(f"{path.stem}: {words} words, {people} names", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m train.corpus", description=__doc__)
    parser.add_argument("--sources", type=Path, required=True, help="folder that keeps the clones")
    parser.add_argument("--lists", type=Path, required=True, help="folder of name and city lists")
    parser.add_argument("--held-out", type=Path, nargs="+", required=True, help="folders of text to keep out")
    parser.add_argument("--output", type=Path, required=True, help="folder to write to")
    every = [*CORPORA, *SOURCES]
    parser.add_argument("--only", nargs="+", choices=every, default=every, metavar="NAME")
    options = parser.parse_args()
    for folder in (options.sources, options.output):
        folder.mkdir(parents=True, exist_ok=True)
    labeller = _Labeller(options.sources, NameLists(options.lists), HeldOut(options.held_out))
    for name in options.only:
        _write(options.output / f"{name}.jsonl", list(_documents(*labeller.read(name))))


if __name__ == "__main__":
    main()
