"""Gathers each language's rules from the phrase banks and the lists.

A bank is banks/LANGUAGE.txt or banks/LANGUAGE/GENRE.txt. Its lines are:

    # text             a comment
    = rule [LABEL]     starts a rule, or adds to it; the label covers each of the templates below
    a template         one expansion of the rule (see template.py)
    |a|b|c             several expansions
    5* ...             either of those, five times as likely

A language that lacks a rule takes it from banks/shared/, and failing that from English.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from random import Random

from train.document import Document
from train.generate.draft import Draft, Writer
from train.generate.names import Names
from train.generate.template import Parser, labelled
from train.lists import grouped, rows

BANKS = Path(__file__).parent / "banks"
_HEADER = re.compile(r"= (\w+)(?: ([A-Z_]+))?")
_ENTRY = re.compile(r"(?:(\d+)\* )?(\|)?(.*)")

Rules = dict[str, list[Writer]]


def _read_bank(path: Path, parser: Parser, rules: Rules) -> None:
    rule: list[Writer] = []
    label = None
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if header := _HEADER.fullmatch(line):
            rule, label = rules.setdefault(header[1], []), header[2]
        elif line and not line.startswith("# ") and (entry := _ENTRY.fullmatch(line)):
            try:
                writers = parser.parse(entry[3], is_list=bool(entry[2]))
            except ValueError as error:
                raise ValueError(f"{path}:{number}: {error}") from error
            rule += [labelled(label, writer) if label else writer for writer in writers] * int(entry[1] or 1)


def _drawn(draw: Callable[[Random, str], str]) -> list[Writer]:
    return [lambda draft: draft.parts.append(draw(draft.rng, draft.language))]


def _one_of(words: Sequence[str]) -> list[Writer]:
    return _drawn(lambda rng, _: rng.choice(words))


def _list_rules(lists: Path, mentioned: Collection[str]) -> Rules:
    """The rules that draw on the lists: names.given, us.street, streets.LOCALE, towns.COUNTRY and so on."""
    names = Names(lists)
    rules = {
        "names.given": _drawn(names.given),
        "names.surname": _drawn(names.surname),
        "names.scripted": _drawn(names.scripted),
        "names.foreign_given": _drawn(names.foreign_given),
        "names.foreign_surname": _drawn(names.foreign_surname),
        "us.street": _one_of([row["line1"] for row in rows(lists, "addresses_us")]),
        "us.messy": _one_of([row["address"].strip() for row in rows(lists, "addresses_us_messy")]),
    }
    tables = {
        "given": grouped(lists, "given_names_by_locale", "locale"),
        "surnames": grouped(lists, "surnames_by_locale", "locale"),
        "streets": grouped(lists, "streets_by_locale", "locale"),
        "cities": grouped(lists, "cities_by_locale", "locale"),
        "towns": grouped(lists, "cities_world", "country"),
        "regions": grouped(lists, "cities_world", "country", "region"),
    }
    for name in mentioned:
        table, _, group = name.partition(".")
        if group and table in tables:
            # A group that the list lacks, such as "any", stands for the whole list.
            words = tables[table].get(group) or tables[table].get(group.replace("_", " "))
            rules[name] = _one_of(words or [word for words in tables[table].values() for word in words])
    return rules


class Grammar:
    def __init__(self, lists: Path, languages: Collection[str]) -> None:
        parser = Parser(languages)
        banks: dict[str, Rules] = defaultdict(dict)
        for path in sorted(BANKS.rglob("*.txt")):
            _read_bank(path, parser, banks[Path(path.relative_to(BANKS).parts[0]).stem])
        common = _list_rules(lists, parser.mentioned) | banks["en"] | banks["shared"]
        self._rules = {language: common | banks[language] for language in languages}
        if undefined := parser.mentioned.difference(*self._rules.values()):
            raise ValueError(f"the banks use undefined rules: {', '.join(sorted(undefined))}")

    def expand(self, rule: str, language: str, rng: Random) -> Document:
        draft = Draft(rng, language, self._rules)
        rng.choice(self._rules[language][rule])(draft)
        return draft.finish()
