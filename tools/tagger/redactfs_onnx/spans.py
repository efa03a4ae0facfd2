"""From the characters that tokens cover to the bytes of whole words."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Thai to Myanmar, and Khmer. Like the wide scripts, they put no spaces between words.
UNSPACED = (range(0x0E00, 0x10A0), range(0x1780, 0x1800))


class Span(NamedTuple):
    start: int
    end: int
    kind: str


def is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def is_in_word(character: str) -> bool:
    return (
        (character.isalnum() or is_mark(character))
        and unicodedata.east_asian_width(character) != "W"
        and not any(ord(character) in script for script in UNSPACED)
    )


def is_joined(text: str, at: int) -> bool:
    return is_mark(text[at]) or (is_in_word(text[at - 1]) and is_in_word(text[at]))


def whole_words(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """Trim the spaces that tokens carry, and finish each word: many models label only its first piece.

    The spans come in order, and leave without overlap.
    """
    done = 0
    for start, end, kind in spans:
        start = max(start, done)
        while start < end and text[start].isspace():
            start += 1
        while start < end and text[end - 1].isspace():
            end -= 1
        if start >= end:
            continue
        while start > done and is_joined(text, start):
            start -= 1
        while end < len(text) and is_joined(text, end):
            end += 1
        yield Span(start, end, kind)
        done = end


def in_bytes(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    done = size = 0
    for start, end, kind in spans:
        first = size + len(text[done:start].encode())
        done, size = end, first + len(text[start:end].encode())
        yield Span(first, size, kind)
