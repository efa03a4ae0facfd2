import random
import re
from pathlib import Path

import numpy as np
import pytest
import tiny

from redactfs_onnx.decoder import Logits
from redactfs_onnx.runtime import CPU, Session
from redactfs_onnx.spans import Span, whole_words
from redactfs_onnx.store import PinnedModel, pin
from redactfs_onnx.tagger import Tagger, windows

WORDS = [
    *["ann", "Zoë", "Zoe\u0308", "Léa", "İz", "ß", "ﬁ", "Ольга", "한글", "कि", "王", "小明", "𠮷"],
    *["🙂", "👩\u200d💻", "❤\ufe0f", "🇳🇬", "[SEP]", "[CLS]", "<|endoftext|>", "7", "-"],
]
GAPS = ["", " ", " ", "  ", "\n", "\r\n", "\t", "\u00a0", "\u3000"]


def load(folder: Path, bio: bool, window: int) -> tuple[Tagger, Session]:
    pin(tiny.make(folder, bio), None, None)
    tagger = Tagger(PinnedModel(str(folder)), {}, window)
    return tagger, Session(tagger, CPU, 1)


def in_braces(text: str) -> list[Span]:
    return [Span(*match.span(1), "PERSON") for match in re.finditer(rb"\{\s*(.*?)\s*\}", text.encode(), re.S)]


@pytest.mark.parametrize("bio", [False, True])
@pytest.mark.parametrize("window", [48, 61, 512])
def test_random_texts(tmp_path: Path, bio: bool, window: int) -> None:
    tagger, session = load(tmp_path, bio, window)
    dice = random.Random(window)
    for _ in range(100):
        text = ""
        for _ in range(dice.randrange(1, 80)):
            word = dice.choice(WORDS)
            if dice.random() < 0.3:
                space = dice.choice(["", " "])
                word = f"{{{space}{word}{dice.choice(GAPS)}{dice.choice(WORDS)}{space}}}"
            text += word + dice.choice(GAPS)
        assert tagger.tag(text, session.classify) == in_braces(text), ascii(text)


@pytest.mark.parametrize("bio", [False, True])
def test_a_name_at_every_place_in_a_window(tmp_path: Path, bio: bool) -> None:
    tagger, session = load(tmp_path, bio, 32)
    for before in range(100):
        text = "." * before + "{Zoe\u0308 王🙂 é}" + "." * 40
        assert tagger.tag(text, session.classify) == [Span(before + 1, before + 17, "PERSON")]


@pytest.mark.parametrize("bio", [False, True])
def test_windows_are_framed_and_special_tokens_are_text(tmp_path: Path, bio: bool) -> None:
    tagger, session = load(tmp_path, bio, 16)
    seen = []

    def classify(tokens: list[int]) -> Logits:
        seen.append(tokens)
        return session.classify(tokens)

    tagger.tag(" ".join(tiny.SPECIAL * 3), classify)
    assert max(map(len, seen)) == 16
    for tokens in seen:
        assert not bio or (tokens[0], tokens[-1]) == (1, 2)
        assert min(tokens[1:-1] if bio else tokens) >= len(tiny.SPECIAL)


def test_a_text_without_tokens(tmp_path: Path) -> None:
    tagger, session = load(tmp_path, True, 16)
    assert tagger.tag(" \u200b\n", session.classify) == []


def test_one_byte_of_a_character_takes_all_of_it(tmp_path: Path) -> None:
    tagger, _ = load(tmp_path, False, 16)
    logits = np.zeros((10, len(tiny.BIOES)), np.float32)
    for byte in range(10):
        logits[:] = 0
        logits[:, 0], logits[byte, -1] = 1, 2
        expected = (0, 3) if byte < 3 else (3, 7) if byte < 7 else (7, 10)
        assert tagger.tag("王🙂明", lambda _: logits) == [(*expected, "PERSON")]


def test_each_token_is_labelled_once_with_context_on_both_sides() -> None:
    for count in range(200):
        for width, margin in [(14, 2), (16, 2), (61, 7)]:
            labelled: list[int] = []
            for read, part in windows(count, width, margin):
                tokens = range(count)[read]
                assert len(tokens) <= width
                assert tokens[0] <= max(0, tokens[part][0] - margin)
                assert tokens[-1] >= min(count - 1, tokens[part][-1] + margin)
                labelled += tokens[part]
            assert labelled == list(range(count))


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("Mr[ Oka]for's", ["Okafor"]),
        ("[Oka][for] and [ ]", ["Okafor"]),
        ("O[ka]f[o]r [Lee\n]", ["Okafor", "Lee"]),
        ("[Zoe]\u0308, e[\u0301]", ["Zoe\u0308", "e\u0301"]),
        ("我是[王小明]的朋友", ["王小明"]),
        ("我是[An]n的朋友", ["Ann"]),
        ("ผมชื่อ[สมชาย]ครับ", ["สมชาย"]),
    ],
)
def test_words_are_finished(marked: str, words: list[str]) -> None:
    text = re.sub(r"[][]", "", marked)
    marks = enumerate(re.finditer(r"\[.*?\]", marked, re.S))
    spans = [Span(mark.start() - 2 * n, mark.end() - 2 * n - 2, "PERSON") for n, mark in marks]
    assert [text[start:end] for start, end, _ in whole_words(text, spans)] == words
