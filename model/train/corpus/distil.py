"""Labels names where the teacher and the name lists agree, and marks the rest of the doubtful words UNKNOWN.

The teacher is slow, so it sees each distinct phrase once, and only phrases that could hold a name.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from train.corpus.doubts import doubts, handles
from train.corpus.lines import PERSON, Line, Piece, overlay
from train.corpus.name_lists import NameLists
from train.corpus.prose import first_piece, verdict
from train.corpus.teacher import Teacher
from train.document import ENTITY, UNKNOWN, Span

_CANDIDATE = "CANDIDATE"
_UNREADABLE = re.compile(r"[^\W\u0000-\u024f\u1e00-\u1eff]+")  # scripts that the teacher does not know
_DATE = re.compile(
    r"\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(?:\d+ )?|\d[ /-]|(?=\w+ +\d))"
    r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:r?uary|ch|il|e|y|ust|tember|ober|ember)?\b"
)
_BEFORE = re.compile(r"(?:\S{1,20}\s+){0,4}\S{0,12}$")
_AFTER = re.compile(r"\S{0,12}(?:\s+\S{1,20}){0,3}")

_UPPER, _LOWER = (
    "[" + "".join(filter(is_case, map(chr, range(0x250)))) + "]" for is_case in (str.isupper, str.islower)
)
_PART = rf"(?:Mc|Mac|De|Di|Le|La|Van|[OD]['’])?{_UPPER}{_LOWER}+"
_NAME_WORD = rf"(?:{_PART}(?:-{_PART})*(?![\w(=])|{_UPPER}\.(?:-?{_UPPER}\.)*|{_UPPER}{{1,2}}(?= {_PART}))"
_PARTICLES = r"(?:(?:van|von|der|den|de|del|da|di|dos|la|le|ter) )*"
_PHRASE = re.compile(
    rf"(?<![\w.\\$])(?!(?:Mrs?|Ms|Dr|Hi|Hey|Hello|Dear|Thanks)\b){_NAME_WORD}(?: {_PARTICLES}{_NAME_WORD})*"
)
_EPONYM = re.compile(
    r"(?:['’]s)?[ -](?:algorithm|cod(?:e|ing)|graph|theorem|matrix|distance|index|method|law|tree|model"
    r"|formula|number|polynomial|centrality|sequence|cipher|curve|hash|distribution|key|group)",
    re.IGNORECASE,
)


def _excerpt(text: str, span: Span) -> tuple[str, int]:
    """A phrase with a few words on each side, and where in that the phrase starts."""
    before = _BEFORE.search(text, max(span.start - 60, 0), span.start)
    after = _AFTER.match(text, span.end)
    assert before and after  # both patterns match the empty string
    return text[before.start() : after.end()], len(before[0])


def _word_labels(phrase: str, offset: int, pieces: Sequence[Piece]) -> Iterator[Span]:
    for word in re.finditer(r"\S+", phrase):
        yield Span(*word.span(), verdict(first_piece(pieces, offset + word.start())))


@dataclass
class Distiller:
    teacher: Teacher
    names: NameLists

    def _classify(self, lines: Sequence[Line]) -> list[Line]:
        """Replaces each candidate phrase with the names in it."""
        excerpts: dict[str, tuple[str, int]] = {}
        for text, spans in lines:
            for span in spans:
                if span.label == _CANDIDATE:
                    excerpts.setdefault(text[span.start : span.end], _excerpt(text, span))
        answers = self.teacher.ask(excerpt for excerpt, _ in excerpts.values())
        verdicts = {
            phrase: self._verdict(phrase, list(_word_labels(phrase, offset, answers[excerpt])))
            for phrase, (excerpt, offset) in excerpts.items()
        }

        def resolve(text: str, span: Span) -> list[Span]:
            if span.label != _CANDIDATE:
                return [span]
            if _EPONYM.match(text, span.end):
                return [span._replace(label=ENTITY)]
            parts = verdicts[text[span.start : span.end]]
            return [Span(span.start + part.start, span.start + part.end, part.label) for part in parts]

        return [Line(text, [part for span in spans for part in resolve(text, span)]) for text, spans in lines]

    def _verdict(self, phrase: str, words: Sequence[Span]) -> list[Span]:
        """The teacher's spans in a phrase, or one UNKNOWN span if the lists say otherwise."""
        spans = []
        for label, group in groupby(words, key=lambda word: word.label):
            run = list(group)
            parts = phrase[run[0].start : run[-1].end].split()
            if label == UNKNOWN or not self._is_plausible(parts, label, whole=len(run) == len(words)):
                return [Span(0, len(phrase), UNKNOWN)]
            if label:
                spans.append(Span(run[0].start, run[-1].end, label))
        return spans

    def _is_plausible(self, words: Sequence[str], label: str, whole: bool) -> bool:
        rare = [word for word in words if word.lower() not in self.teacher.lower_case_words]
        if label == PERSON and len(words) > 1:
            return any(word in self.names for word in words) or len(rare) == len(words)
        if label == PERSON:
            return words[0] in self.names.popular or (words[0] in self.names and bool(rare) and whole)
        if any(word in self.names.popular or (word in rare and word in self.names.given) for word in words):
            return False
        # Rare words side by side, or beside a name, may well be a name that the teacher does not know.
        return not rare or (whole and len(rare) == 1 and (len(words) == 1 or rare[0] not in self.names))

    def label(self, texts: Sequence[str]) -> list[Line]:
        """Labels plain lines of one source."""
        accounts = handles(texts) - self.teacher.lower_case_words
        counts = Counter(word for text in texts for word in re.findall(r"(?<![\w@.])\w+(?![\w@])", text))
        frequent = {word for word, count in counts.items() if count > 2 and word.islower()} - accounts
        ordinary = self.teacher.lower_case_words | frequent

        def could_be_name(word: str) -> bool:
            return word in self.names.popular or (word.lower() not in ordinary and len(word.strip(".")) > 2)

        def phrases(text: str) -> Iterator[Span]:
            for match in _PHRASE.finditer(text):
                words = match[0].split()
                if any(map(could_be_name, words)) or (words[1:] and all(w in self.names for w in words)):
                    yield Span(*match.span(), _CANDIDATE)

        def loose_words(text: str) -> Iterator[Span]:
            for match in re.finditer(r"@?(\w+(?:-\w+)*)", text):
                word = match[1].lower()
                if word in accounts or (
                    word.title() in self.names.popular and word not in self.teacher.lower_case_words
                ):
                    yield Span(*match.span(), UNKNOWN)

        def candidates(text: str) -> Line:
            dates = (Span(*match.span(), "") for match in _DATE.finditer(text))
            unreadable = (Span(*match.span(), UNKNOWN) for match in _UNREADABLE.finditer(text))
            return Line(text, overlay(doubts(text), dates, phrases(text), unreadable))

        return [
            Line(text, [span for span in overlay(spans, loose_words(text)) if span.label])
            for text, spans in self._classify([candidates(text) for text in texts])
        ]
