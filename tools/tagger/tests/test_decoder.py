import itertools
import re

import numpy as np
import pytest

from redactfs_onnx.decoder import STEPS, Decoder, Logits
from redactfs_onnx.errors import TaggerError
from redactfs_onnx.labels import classes_of, parse_label

BIO = "O B-a I-a B-b I-b"
BIOES = "B-a I-a E-a S-a O B-b I-b E-b S-b"


def decoder(names: str, biases: dict[str, float] | None = None, iob1: bool = False) -> Decoder:
    return Decoder([parse_label(name) for name in names.split()], biases or {}, iob1)


def leaning(names: str, *tokens: str) -> Logits:
    """Each token favours the labels that it lists, the first most."""
    logits = np.zeros((len(tokens), len(names.split())), np.float32)
    for row, token in zip(logits, tokens, strict=True):
        for rank, name in enumerate(token.split()):
            row[names.split().index(name)] = 10 - rank
    return logits


@pytest.mark.parametrize(
    ("names", "grammar"),
    [(BIO, r"(O|B-(.)(I-\2)*)*"), (BIOES, r"(O|S-.|B-(.)(I-\2)*E-\2)*"), ("O I-a I-b", ".*")],
)
def test_the_path_is_the_best_of_all_valid_ones(names: str, grammar: str) -> None:
    labels, random = names.split(), np.random.default_rng(1)
    for length in range(1, 6):
        every = itertools.product(range(len(labels)), repeat=length)
        valid = np.array([path for path in every if re.fullmatch(grammar, "".join(labels[n] for n in path))])
        for _ in range(40):
            logits = random.normal(size=(length, len(labels))).astype(np.float32)
            best = valid[logits[np.arange(length), valid].sum(axis=1).argmax()]
            assert decoder(names).path(logits) == list(best)


@pytest.mark.parametrize(
    ("names", "tokens", "spans"),
    [
        (BIO, ["B-a", "I-a", "B-a", "B-b", "O"], [(0, 1, "a"), (2, 2, "a"), (3, 3, "b")]),
        (BIO, ["O", "I-a B-a", "I-a"], [(1, 2, "a")]),
        (BIOES, ["S-a", "B-a", "E-a", "S-b"], [(0, 0, "a"), (1, 2, "a"), (3, 3, "b")]),
        (BIOES, ["B-a", "O I-a", "E-a"], [(0, 2, "a")]),
        (BIOES, ["O", "B-b S-b"], [(1, 1, "b")]),
        ("O B-a I-a L-a U-a", ["U-a", "B-a", "L-a"], [(0, 0, "a"), (1, 2, "a")]),
        ("O a b", ["a", "a", "b"], [(0, 1, "a"), (2, 2, "b")]),
    ],
)
def test_spans(names: str, tokens: list[str], spans: list[tuple[int, int, str]]) -> None:
    assert list(decoder(names).spans(leaning(names, *tokens))) == spans


def test_iob1_starts_with_i() -> None:
    logits = leaning(BIO, "O", "I-a O", "O")
    assert list(decoder(BIO).spans(logits)) == []
    assert list(decoder(BIO, iob1=True).spans(logits)) == [(1, 1, "a")]


@pytest.mark.parametrize(
    ("step", "pair"),
    list(zip(STEPS, ["O O", "O B-a", "B-a I-a", "I-a E-a", "E-a O", "S-a B-b"], strict=True)),
)
def test_each_bias_favours_its_step(step: str, pair: str) -> None:
    before, after = map(BIOES.split().index, pair.split())
    scores = [decoder(BIOES, {name: 2}).into[after, before] for name in STEPS]
    assert scores == [2 * (name == step) for name in STEPS]


def classes(names: str, **chosen: str) -> dict[str, str]:
    return classes_of(map(parse_label, names.split()), chosen)


def test_dates_places_and_plain_links_are_kept() -> None:
    found = classes("O S-private_date B-private_url B-URL B-LOC I-Date-Of-Birth B_PER")
    assert found == {
        "private_date": "keep",
        "private_url": "URL",
        "URL": "keep",
        "LOC": "keep",
        "Date-Of-Birth": "DATE_OF_BIRTH",
        "PER": "PERSON",
    }


def test_the_user_overrides_the_table() -> None:
    assert classes("O B-LOC B-PER", loc="ADDRESS", PER="keep") == {"LOC": "ADDRESS", "PER": "keep"}


@pytest.mark.parametrize(
    ("names", "chosen", "message"),
    [
        ("O B-PER B-PET B-SHIP", {}, "--map .* PET, SHIP"),
        ("O B-PER", {"PRE": "PERSON"}, "no category PRE; it has PER"),
        ("O B-LOC", {}, "nothing would be hidden"),
    ],
)
def test_no_category_is_guessed(names: str, chosen: dict[str, str], message: str) -> None:
    with pytest.raises(TaggerError, match=message):
        classes(names, **chosen)
