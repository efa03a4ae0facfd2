"""A tiny token classifier whose right answers are known: whatever stands in {braces} is a person.

It scores B, I, E and S nearly alike there, so only the decoder's constraints make whole spans.
Usage: tiny.py FOLDER
"""

import json
import string
import sys
from pathlib import Path

import numpy as np
import onnx
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

GRAPH = """
<ir_version: 10, opset_import: ["" : 17]>
tiny (int64[1, n] input_ids, int64[1, n] attention_mask) => (float[1, n, labels] logits)
<int64 one = {1}, float zero = {0}> {
    step = Gather(steps, input_ids)
    depth = CumSum(step, one)
    # A window that starts between braces knows it by the closing one.
    lowest = ReduceMin(depth)
    floor = Min(lowest, zero)
    level = Sub(depth, floor)
    brace = Abs(step)
    inside = Sub(level, brace)
    scores = MatMul(inside, weights)
    logits = Add(scores, bias)
}
"""
SPECIAL = ["[UNK]", "[CLS]", "[SEP]", "<|endoftext|>"]
BIOES = ["O", *(f"{boundary}-{name}" for name in ("private_date", "private_person") for boundary in "BIES")]
BIO = ["B-LOC", "I-LOC", "O", "B-PER", "I-PER"]


def numbered(tokens: list[str]) -> dict[str, int]:
    return {token: number for number, token in enumerate(tokens)}


def byte_level() -> Tokenizer:
    """Every character of several bytes is split; one token even joins the end of é to a letter."""
    merges = [("Ġ", "a"), ("a", "n"), ("©", "a")]
    tokens = [*SPECIAL, *sorted(pre_tokenizers.ByteLevel.alphabet()), *map("".join, merges)]
    tokenizer = Tokenizer(models.BPE(numbered(tokens), merges))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    return tokenizer


def word_piece() -> Tokenizer:
    """It drops accents, frames the text, and asks for truncation and padding."""
    pieces = [f"##{letter}" for letter in string.ascii_lowercase]
    tokens = [*SPECIAL, *string.ascii_lowercase, *string.punctuation, *pieces]
    tokenizer = Tokenizer(models.WordPiece(numbered(tokens), unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.enable_truncation(20)
    tokenizer.enable_padding(length=20)
    return tokenizer


def make(folder: Path, bio: bool = False, strength: float = 10) -> Path:
    labels, tokenizer = (BIO, word_piece()) if bio else (BIOES, byte_level())
    tokenizer.add_special_tokens(SPECIAL)
    steps = np.zeros((tokenizer.get_vocab_size(), 1), np.float32)
    steps[tokenizer.get_vocab()["{"]], steps[tokenizer.get_vocab()["}"]] = 1, -1
    weights = [[strength * label.lower().endswith(("per", "person")) for label in labels]]
    bias = [{"O": strength / 2, "I": 0.1}.get(label[0], 0) for label in labels]
    model = onnx.parser.parse_model(GRAPH)
    for name, values in {"steps": steps, "weights": weights, "bias": bias}.items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.array(values, np.float32), name))
    (folder / "onnx").mkdir(parents=True)
    path = folder / "onnx/model.onnx"
    onnx.save(model, path, save_as_external_data=True, location="weights.bin", size_threshold=100)
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"id2label": dict(enumerate(labels)), "max_position_embeddings": 514}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


if __name__ == "__main__":
    make(Path(sys.argv[1]))
