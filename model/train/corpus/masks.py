"""Puts names from the lists where a corpus has masked the real ones."""

import re
from collections.abc import Iterable, Iterator
from random import Random

from train.corpus.lines import PERSON, Line
from train.corpus.name_lists import NameLists
from train.document import Span

_MASK = "[NAME]"
_PLAIN = re.compile(r"[A-Z][a-z]{2,}")
# GoEmotions also masked gods, nations and teams.
_NOT_A_PERSON = re.compile(
    r"\b(?:my|thank|oh|good|dear|holy|swear to|an?|the|in|of|these|those|all|some) \[NAME"
    r"|NAME\](?:\w|\W*\[NAME| (?:damn|bless|forbid|knows|are|were|people))|^\W*\[NAME\][,.!]|\[RELIGION",
    re.IGNORECASE,
)


def unmask(lines: Iterable[Line], names: NameLists) -> Iterator[Line]:
    chance = Random(0)
    tables = [
        [sorted(filter(_PLAIN.fullmatch, table)) for table in pair]
        for pair in ((names.popular, names.common_family), (names.given, names.family))
    ]
    for text, spans in lines:
        if _NOT_A_PERSON.search(text):
            continue
        spans = [span for span in spans if "NAME" not in text[span.start : span.end]]
        is_careless = text.replace(_MASK, "").islower() and chance.random() < 0.5
        while (start := text.find(_MASK)) >= 0:
            first, last = map(chance.choice, chance.choice(tables))
            name = chance.choice((first, last, f"{first} {last}"))
            text = text.replace(_MASK, name.lower() if is_careless else name, 1)
            shift = len(name) - len(_MASK)
            spans = [Span(s.start + shift, s.end + shift, s.label) if s.start > start else s for s in spans]
            spans.append(Span(start, start + len(name), PERSON))
        yield Line(text, sorted(spans))
