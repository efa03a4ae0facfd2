"""Make the ONNX files that redactfs-figures(7) measured, from the models' published safetensors.

Usage: export_tagger.py privacy-filter|bert-ner FOLDER. Needs torch, transformers and onnx.
"""

import itertools
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from transformers import AutoModelForTokenClassification, AutoTokenizer

SOURCES = {
    "privacy-filter": ("openai/privacy-filter", "7ffa9a043d54d1be65afb281eddf0ffbe629385b"),
    "bert-ner": ("dslim/bert-base-NER", "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"),
}
BLOCK = 32
POSITIONS = 4096


class Graph:
    """Nodes in order. An operand is the name of a result, or else a constant."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.names = (f"v{number}" for number in itertools.count())

    def operand(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        array = value.detach().float().numpy() if isinstance(value, torch.Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, next(self.names)))
        return str(self.constants[-1].name)

    def __call__(self, kind: str, *operands: Any, **attributes: Any) -> str:
        result = next(self.names)
        self.nodes.append(helper.make_node(kind, [*map(self.operand, operands)], [result], **attributes))
        return result

    def linear(self, x: str, layer: Any) -> str:
        return self("Add", self("MatMul", x, layer.weight.T), layer.bias)

    def norm(self, x: str, layer: Any) -> str:
        return self("RMSNormalization", x, layer.weight, epsilon=layer.variance_epsilon)


def four_bits(weights: torch.Tensor) -> tuple[Any, Any]:
    """Round [expert, output, input] to the nearest of 16 steps; a block's extreme becomes -8."""
    blocks = weights.detach().float().unflatten(-1, (-1, BLOCK))
    scales = blocks.gather(-1, blocks.abs().argmax(-1, keepdim=True)) / -8
    steps = ((blocks / scales).nan_to_num().round() + 8).clamp(0, 15).byte().flatten(-2)
    return (steps[..., ::2] | steps[..., 1::2] << 4).numpy(), scales.squeeze(-1).numpy()


def experts(g: Graph, x: str, mlp: Any) -> str:
    weights = mlp.experts
    paired = torch.arange(2 * weights.intermediate_size).view(2, -1).T.flatten()
    return g(
        "QMoE",
        x,
        g("Flatten", g.linear(x, mlp.router), axis=2),
        *four_bits(weights.gate_up_proj.mT[:, paired]),
        weights.gate_up_proj_bias[:, paired],
        *four_bits(weights.down_proj.mT),
        weights.down_proj_bias,
        domain="com.microsoft",
        k=mlp.router.top_k,
        normalize_routing_weights=1,
        block_size=BLOCK,
        activation_type="swiglu",
        swiglu_fusion=1,
        swiglu_limit=float(weights.limit),
        activation_alpha=weights.alpha,
        activation_beta=1.0,
    )


def attention(g: Graph, x: str, layer: Any, rotation: list[str], band: str) -> str:
    width, groups = layer.head_dim, layer.config.num_key_value_heads

    def heads(projection: Any, rotated: bool) -> str:
        split = g("Transpose", g("Reshape", g.linear(x, projection), [0, 0, -1, width]), perm=[0, 2, 1, 3])
        split = g("RotaryEmbedding", split, *rotation, interleaved=1) if rotated else split
        count = projection.out_features // width // groups
        return g("Reshape", split, [1, groups, count, -1, width])

    keys = g("Transpose", heads(layer.k_proj, True), perm=[0, 1, 2, 4, 3])
    scores = g("Mul", g("MatMul", heads(layer.q_proj, True), keys), np.float32(width**-0.5))
    scores = g("Add", scores, band)
    # Each head has a sink: one more score, which takes weight and has no value.
    sinks = g(
        "Expand", layer.sinks.view(1, groups, -1, 1, 1), g("Concat", g("Shape", scores, end=4), [1], axis=0)
    )
    weights = g("Slice", g("Softmax", g("Concat", scores, sinks, axis=4)), [0], [-1], [4])
    mixed = g("Transpose", g("MatMul", weights, heads(layer.v_proj, False)), perm=[0, 3, 1, 2, 4])
    return g.linear(g("Reshape", mixed, [0, 0, -1]), layer.o_proj)


def export_privacy_filter(model: Any, path: Path) -> None:
    """For one text at a time. The experts have 4-bit weights; all else is float32."""
    g, body = Graph(), model.model
    length = g("Squeeze", g("Shape", "input_ids", start=1))
    row = g("Unsqueeze", g("Range", 0, length, 1), [0])
    near = g("LessOrEqual", g("Abs", g("Sub", row, g("Transpose", row))), model.config.sliding_window)
    band = g("Where", near, np.float32(0), np.float32(-np.inf))
    tables = body.rotary_emb(torch.zeros(1), torch.arange(POSITIONS))
    rotation = [*map(g.operand, tables), row]
    x = g("Gather", body.embed_tokens.weight, "input_ids")
    for layer in body.layers:
        x = g("Add", x, attention(g, g.norm(x, layer.input_layernorm), layer.self_attn, rotation, band))
        x = g("Add", x, experts(g, g.norm(x, layer.post_attention_layernorm), layer.mlp))
    logits = g.linear(g.norm(x, body.norm), model.score)
    graph = helper.make_graph(
        g.nodes,
        path.stem,
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, "tokens", model.num_labels])],
        g.constants,
    )
    opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
    built = helper.make_model(graph, opset_imports=opsets, ir_version=11)
    onnx.save(built, path, save_as_external_data=True, location=f"{path.name}_data")


def export_bert(model: Any, path: Path) -> None:
    inputs = ["input_ids", "attention_mask", "token_type_ids"]
    sample = torch.ones(1, 8, dtype=torch.int64)
    torch.onnx.export(
        model,
        (sample, sample, 0 * sample),
        path,
        input_names=inputs,
        output_names=["logits"],
        dynamic_axes={name: {1: "tokens"} for name in [*inputs, "logits"]},
        dynamo=False,
    )


def main(name: str, folder: Path) -> None:
    repository, revision = SOURCES[name]
    model = AutoModelForTokenClassification.from_pretrained(repository, revision=revision).eval()
    folder.mkdir(parents=True)
    model.config.save_pretrained(folder)
    AutoTokenizer.from_pretrained(repository, revision=revision).save_pretrained(folder)
    (export_bert if name == "bert-ner" else export_privacy_filter)(model, folder / "model.onnx")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
