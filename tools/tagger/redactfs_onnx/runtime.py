"""ONNX Runtime: its providers, and a session that has shown where it runs."""

import json
import os
import platform
import re
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from .decoder import Logits
from .errors import TaggerError, one_line
from .machine import Machine
from .tagger import Tagger


class Provider(NamedTuple):
    name: str
    runtime_name: str
    options: dict[str, str]


CPU = Provider("cpu", "CPUExecutionProvider", {})
# TF32 keeps ten bits of each factor, which changes labels.
CUDA = Provider("cuda", "CUDAExecutionProvider", {"use_tf32": "0"})
MIGRAPHX = Provider("migraphx", "MIGraphXExecutionProvider", {})
DIRECTML = Provider("directml", "DmlExecutionProvider", {})
COREML = Provider("coreml", "CoreMLExecutionProvider", {"ModelFormat": "MLProgram"})
PROVIDERS = (CUDA, MIGRAPHX, DIRECTML, COREML, CPU)

SAMPLE = "My name is Margaret Okafor, and you can write to me at m.okafor@example.org."
INPUTS = ("input_ids", "attention_mask", "token_type_ids")
INTEGERS = {"tensor(int64)": np.int64, "tensor(int32)": np.int32}
# Arithmetic on shapes stays on the CPU by design. These operators must not.
HEAVY = re.compile("MatMul|Gemm|MoE|Attention")
FATAL_ONLY = 4


def offered() -> list[Provider]:
    installed = onnxruntime.get_available_providers()
    return [provider for provider in PROVIDERS if provider.runtime_name in installed]


def provider_named(name: str) -> Provider:
    for provider in offered():
        if provider.name == name:
            return provider
    raise TaggerError(f"this build of ONNX Runtime has no provider {name}; run: redactfs-onnx plan")


def describe(provider: Provider, machine: Machine) -> str:
    """The device, then the versions whose change calls for a new test."""
    device, driver = machine.processor, ""
    if provider == CUDA:
        device = ", ".join(sorted({gpu.name for gpu in machine.nvidia})) or "unknown NVIDIA GPU"
        if visible := os.environ.get("CUDA_VISIBLE_DEVICES"):
            device += f" ({visible})"
        driver = f"driver {machine.nvidia[0].driver}, " if machine.nvidia else ""
    elif provider == MIGRAPHX:
        device = ", ".join(sorted(set(machine.amd))) or "unknown AMD GPU"
        driver = f"Linux {platform.release()}, ROCm {machine.rocm or 'unknown'}, "
    elif provider != CPU:
        driver = f"{machine.system} {platform.version()}, "
    return f"{device}; {driver}onnxruntime {onnxruntime.__version__}"


def count_nodes(profile: bytes, provider: Provider) -> Counter[str]:
    """How many nodes each provider ran. Fails unless this one did the work."""
    events = [event for event in json.loads(profile) if event["name"].endswith("_kernel_time")]
    nodes = {event["name"]: (event["args"]["provider"], event["args"]["op_name"]) for event in events}
    counts = Counter(where for where, _ in nodes.values())
    strays = {kind for where, kind in nodes.values() if where != provider.runtime_name and HEAVY.search(kind)}
    if strays or not counts[provider.runtime_name]:
        what = ", ".join(sorted(strays)) if counts[provider.runtime_name] else "every node"
        raise TaggerError(f"{provider.name} leaves {what} to the CPU: use another graph or provider")
    return counts


class Session:
    """The tagger's model, checked against its pins, loaded on one provider and tried on a sample."""

    def __init__(self, tagger: Tagger, provider: Provider, threads: int) -> None:
        graph = tagger.model.checked_graph()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # Texts differ in length, and DirectML forbids it.
        options.log_severity_level = FATAL_ONLY  # An error can quote a token.
        options.enable_profiling = True
        with tempfile.TemporaryDirectory() as scratch:
            options.profile_file_prefix = os.path.join(scratch, "profile")
            try:
                self._load(graph, options, provider)
                self.sample_spans = tagger.tag(SAMPLE, self.classify)
            except (TaggerError, OSError):
                raise
            except Exception as error:
                # ONNX Runtime's errors have no narrower base.
                raise TaggerError(f"cannot run {graph} on {provider.name}: {one_line(error)}") from None
            self.nodes = count_nodes(Path(self._session.end_profiling()).read_bytes(), provider)

    def _load(self, graph: Path, options: onnxruntime.SessionOptions, provider: Provider) -> None:
        if provider == CUDA:
            onnxruntime.preload_dlls()  # Those that pip installed are on no search path.
        self._session = onnxruntime.InferenceSession(
            graph, options, [(provider.runtime_name, provider.options)], enable_fallback=False
        )
        if provider.runtime_name not in self._session.get_providers():
            raise TaggerError(f"{provider.name} lacks its driver or libraries; run: redactfs-onnx plan")
        self._inputs = self._session.get_inputs()
        for wanted in self._inputs:
            if wanted.name not in INPUTS or wanted.type not in INTEGERS:
                raise TaggerError(f"the graph wants {wanted.name}: export it with only {', '.join(INPUTS)}")
        outputs = [output.name for output in self._session.get_outputs()]
        self._output = "logits" if "logits" in outputs else outputs[0]

    def classify(self, tokens: list[int]) -> Logits:
        rows = dict(zip(INPUTS, (tokens, [1] * len(tokens), [0] * len(tokens)), strict=True))
        feed = {wanted.name: np.array([rows[wanted.name]], INTEGERS[wanted.type]) for wanted in self._inputs}
        return np.asarray(self._session.run([self._output], feed)[0][0], np.float32)
