"""Reads labelled sets into documents."""

import json
import re
from pathlib import Path

from train.document import ENTITY, UNKNOWN, Document, Span

# In these sets an ignored span is not known to be impersonal.
_VAGUE_SETS = ("enron_seed", "meddocan", "presidio_synth")
_MAYBE_PERSONAL = re.compile(r"@|://|www\.|\d")


def read_set(path: Path) -> list[Document]:
    """A set with spans in UTF-8 bytes, described by the sets.json above its folder."""
    about = json.loads((path.parent.parent / "sets.json").read_text())[path.stem]
    documents = []
    for row in map(json.loads, path.read_bytes().splitlines()):
        raw = row["text"].encode()
        spans = []
        for start, end, label in [(*span[:2], "") for span in row["ignore"]] + row["spans"]:
            vague = path.stem in _VAGUE_SETS or _MAYBE_PERSONAL.search(
                raw[max(start - 1, 0) : end].decode(errors="ignore")
            )
            first, last = len(raw[:start].decode()), len(raw[:end].decode())
            spans.append(Span(first, last, label or (UNKNOWN if vague else ENTITY)))
        documents.append(
            Document(
                row["text"],
                sorted(spans),
                about["lang"],
                tuple(about["classes"]),
                records=about["lang"] == "log",
            )
        )
    return documents


def read_corpus(path: Path) -> list[Document]:
    """A file that train.corpus wrote."""
    return [
        Document(
            **row | {"spans": sorted(Span(*span) for span in row["spans"]), "judged": tuple(row["judged"])}
        )
        for row in map(json.loads, path.read_bytes().splitlines())
    ]
