"""Lists of people's names."""

from pathlib import Path

from train.lists import rows_of_all

_POPULAR_PERCENT = 0.008


class NameLists:
    """The given_names_* and surnames_* tables of a folder."""

    def __init__(self, folder: Path) -> None:
        given = rows_of_all(folder, "given_names")
        self.given = {row["name"] for row in given}
        self.popular = {
            row["name"] for row in given if "rank" in row or float(row.get("percent", 0)) >= _POPULAR_PERCENT
        }
        family = rows_of_all(folder, "surnames")
        self.family = {row["name"] for row in family}
        self.common_family = {row["name"] for row in family if float(row.get("percent", 0)) > 0}
        if not (self.popular and self.family):
            raise ValueError(f"{folder} lacks a list of given names or of surnames")

    def __contains__(self, word: str) -> bool:
        return word.title() in self.given or word.title() in self.family
