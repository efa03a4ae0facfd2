"""Reads the lists of names and places: tab-separated, with a header line."""

import csv
from collections import defaultdict
from pathlib import Path


def _read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def rows(lists: Path, name: str) -> list[dict[str, str]]:
    return _read(lists / f"{name}.tsv")


def rows_of_all(lists: Path, kind: str) -> list[dict[str, str]]:
    """Of every list whose name starts with `kind`."""
    return [row for path in lists.glob(f"{kind}_*.tsv") for row in _read(path)]


def grouped(lists: Path, name: str, by: str, column: str = "name") -> dict[str, list[str]]:
    """The values of one column for each value of another. An absent group is empty."""
    groups = defaultdict(list)
    for row in rows(lists, name):
        if row[column]:
            # Some Russian entries carry dictionary stress marks, which running text never has.
            groups[row[by]].append(row[column].replace("\u0301", ""))
    return groups
