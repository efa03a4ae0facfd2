import io
import json
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
import tiny
from support import answers, batch, run

from redactfs_onnx.decoder import STEPS, Logits
from redactfs_onnx.runtime import Session
from redactfs_onnx.server import Server
from redactfs_onnx.store import PinnedModel, pin
from redactfs_onnx.tagger import Tagger

USE = b"use cpu\n"


def converse(model: Path, requests: bytes = b"") -> list[str]:
    output = io.BytesIO()
    Server(io.BytesIO(requests), output, 1).run(lambda: Tagger(PinnedModel(str(model)), {}))
    return output.getvalue().decode().splitlines()


def test_a_conversation(model: Path) -> None:
    result = run(
        "--model", model, requests=b"use tpu\n" + USE + batch("é {Zoë\nLee}\n".encode(), b"a", b"{b}")
    )
    greeting = result.stdout.decode().splitlines()
    assert greeting[:3] == ["redactfs-tagger 1", "identity repository tiny", "identity revision local"]
    assert greeting[greeting.index("ready") - 1].startswith("provider cpu ")
    assert answers(result)[0].startswith("error this build of ONNX Runtime has no provider tpu")
    assert answers(result)[1:] == ["ok", "span 0 4 12 PERSON", "span 2 1 2 PERSON", "done 3"]
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_text_does_not_depend_on_its_batch(model: Path) -> None:
    """An open brace would reach into any text that shared a window with it."""
    texts = [b"{open", b"plain", b"shut} " * 200, b"{a} b"]
    together = converse(model, USE + batch(*texts))
    for number, text in enumerate(texts):
        alone = [line.split()[2:] for line in converse(model, USE + batch(text)) if line.startswith("span")]
        assert alone == [line.split()[2:] for line in together if line.startswith(f"span {number} ")]


def test_the_identity_covers_what_decides_the_spans(model: Path, tmp_path: Path) -> None:
    def identity(folder: Path, chosen: dict[str, str], window: int = 512, iob1: bool = False) -> str:
        return str(list(Tagger(PinnedModel(str(folder)), chosen, window, iob1).identity()))

    seen = [identity(model, {}), identity(model, {}, 64), identity(model, {}, iob1=True)]
    seen += [
        identity(model, {"private_date": "DATE_OF_BIRTH"}),
        identity(model, {"private_person": "SECRET"}),
    ]
    assert identity(Path(shutil.copytree(model, tmp_path / "moved")), {}) == seen[0]
    for name in ("config.json", "tokenizer.json", "onnx/weights.bin"):
        with (model / name).open("ab") as file:
            file.write(b" ")
        pin(model, None, None)
        seen.append(identity(model, {}))
    assert len(set(seen)) == len(seen)


def test_flags_choose_the_classes(model: Path) -> None:
    flags = ["--map", "private_date=date_of_birth,Private_Person=username", "--window=16"]
    assert answers(run(f"--model={model}", *flags, requests=USE + batch(b"{a}")))[1] == "span 0 1 2 USERNAME"
    flags += ["--keep", "private_person"]
    assert answers(run("serve", "--model", model, *flags, requests=USE + batch(b"{a}"))) == ["ok", "done 1"]


def test_the_calibration_file_counts(model: Path) -> None:
    biases = {f"transition_bias_{step}": 100 * (step == "background_stay") for step in STEPS}
    calibration = {"operating_points": {"default": {"biases": biases}}}
    (model / "viterbi_calibration.json").write_text(json.dumps(calibration))
    pin(model, None, None)
    assert converse(model, USE + batch(b"{a}"))[-2:] == ["ok", "done 1"]


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "onnx/model.onnx", "onnx/weights.bin"])
def test_each_file_is_checked_at_each_load(model: Path, name: str) -> None:
    remedy = f"if you trust its files, run: redactfs-onnx pin {model}"
    with (model / name).open("ab") as file:
        file.write(b" ")
    assert converse(model, USE)[-1] == f"error {model / name} does not have its pinned digest; {remedy}"
    (model / name).unlink()
    assert converse(model, USE)[-1] == f"error {model / name} is missing; {remedy}"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("config.json", "{", "no id2label"),
        ("config.json", "[]", "no id2label"),
        ("config.json", '{"id2label": {"0": "LABEL_0"}}', "no label O"),
        ("config.json", '{"id2label": {"0": "O", "1": "B-PER"}}', "does not score each token"),
        ("tokenizer.json", "{}", "cannot load tokenizer.json"),
        ("onnx/model.onnx", "version 1 of a pointer file", "cannot run"),
        ("viterbi_calibration.json", "{}", "lacks six numbers"),
    ],
)
def test_a_broken_model(model: Path, name: str, content: str, message: str) -> None:
    (model / name).write_text(content)
    pin(model, None, None)
    last = converse(model, USE)[-1]
    assert last.startswith("error ") and message in last


@pytest.mark.parametrize(
    ("content", "message"), [("", "damaged"), ('{"version": 1}', "damaged"), ('{"version": 2}', "upgrade")]
)
def test_a_broken_lock(model: Path, content: str, message: str) -> None:
    (model / "redactfs-onnx.lock").write_text(content)
    assert message in converse(model)[-1]


def test_scores_that_are_not_numbers_do_not_pass_for_background(tmp_path: Path) -> None:
    pin(tiny.make(tmp_path, strength=np.inf), None, None)
    assert "not finite" in converse(tmp_path, USE)[-1]


@pytest.mark.parametrize(
    ("fault", "code"),
    [(RuntimeError("at zebra"), "internal"), (MemoryError(), "memory"), (OSError("Out of memory"), "memory")],
)
def test_a_fault_shows_no_text(
    model: Path, monkeypatch: pytest.MonkeyPatch, fault: Exception, code: str
) -> None:
    real: Callable[[Session, list[int]], Logits] = Session.classify

    def classify(session: Session, tokens: list[int]) -> Logits:
        if len(tokens) == len("zebra"):
            raise fault
        return real(session, tokens)

    monkeypatch.setattr(Session, "classify", classify)
    lines = converse(model, USE + batch(b"{a}", b"zebra") + batch(b"{a}"))
    assert lines[-4:] == ["ok", f"error {code}", "span 0 1 2 PERSON", "done 1"]


def test_the_runtime_does_not_quote_a_token(model: Path) -> None:
    """A word beyond the model's table makes ONNX Runtime fail with its number."""
    tokenizer = tiny.byte_level()
    tokenizer.add_tokens(["zebra"])
    tokenizer.save(str(model / "tokenizer.json"))
    pin(model, None, None)
    result = run("--model", model, requests=USE + batch(b"zebra") + batch(b"\xffzebra"))
    assert (answers(result), result.stderr) == (["ok", "error internal", "error internal"], b"")


@pytest.mark.parametrize(
    "requests",
    [
        batch(b"a"),
        *(USE + end for end in [b"zebra\n", b"tag 1\n9\nzebra", b"tag 1\n999999999999\n", b"tag 257\n"]),
    ],
)
def test_a_broken_request_ends_it(model: Path, requests: bytes) -> None:
    assert converse(model, requests + USE)[-1] == "error internal"
