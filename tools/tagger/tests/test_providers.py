import json
from pathlib import Path

import onnxruntime
import pytest
from support import run

from redactfs_onnx.errors import TaggerError
from redactfs_onnx.machine import Machine, NvidiaGpu, build_for, nvidia_gpus
from redactfs_onnx.runtime import CPU, CUDA, PROVIDERS, Session, count_nodes, describe, offered
from redactfs_onnx.store import PinnedModel
from redactfs_onnx.tagger import Tagger


def test_the_order_of_the_offer(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(
        onnxruntime, "get_available_providers", lambda: sorted(onnxruntime.get_all_providers())
    )
    assert [provider.name for provider in offered()] == ["cuda", "migraphx", "directml", "coreml", "cpu"]


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_silent_fall_to_the_cpu_is_an_error(model: Path) -> None:
    absent = next(provider for provider in PROVIDERS if provider not in [CUDA, *offered()])
    with pytest.raises(TaggerError, match=f"{absent.name} lacks its driver"):
        Session(Tagger(PinnedModel(str(model)), {}), absent, 1)


def profile(cuda: str, cpu: str) -> bytes:
    return json.dumps(
        [
            {
                "name": f"{provider.name}{n}_kernel_time",
                "args": {"provider": provider.runtime_name, "op_name": kind},
            }
            for provider, kinds in [(CUDA, cuda), (CPU, cpu)]
            for n, kind in enumerate(kinds.split())
        ]
    ).encode()


def test_the_provider_must_do_the_heavy_work() -> None:
    assert count_nodes(profile("MatMul QMoE", "Shape"), CUDA) == {CUDA.runtime_name: 2, CPU.runtime_name: 1}
    with pytest.raises(TaggerError, match="leaves QMoE to the CPU"):
        count_nodes(profile("MatMul Add Add", "QMoE Shape"), CUDA)
    with pytest.raises(TaggerError, match="leaves every node to the CPU"):
        count_nodes(profile("", "Gather"), CUDA)


def test_check_counts_the_nodes_that_ran(model: Path) -> None:
    result = run("check", "--model", model, "--provider", "cpu")
    assert result.returncode == 0 and b"cpu        ran 9 of 9 nodes" in result.stdout
    result = run("check", "--model", model, "--provider", "tpu")
    assert result.returncode == 1 and result.stderr.endswith(b"run: redactfs-onnx plan\n")


def nvidia(driver: str, capability: float) -> Machine:
    return Machine("Linux", "x86_64", (NvidiaGpu("NVIDIA X", driver, capability),))


@pytest.mark.parametrize(
    ("machine", "requirement", "provider"),
    [
        (Machine("Linux", "aarch64"), "onnxruntime", "cpu"),
        (nvidia("580.65.06", 9.0), "onnxruntime-gpu[cuda,cudnn]", "cuda"),
        (nvidia("580.65.06", 7.0), "onnxruntime-gpu[cuda,cudnn]<1.27", "cuda"),
        (nvidia("550.54", 8.9), "onnxruntime-gpu[cuda,cudnn]<1.27", "cuda"),
        (nvidia("470.82", 8.0), "onnxruntime", "cpu"),
        (Machine("Linux", "x86_64", amd=("AMD 0x744c",), rocm="7.1.0"), "onnxruntime-migraphx", "migraphx"),
        (Machine("Linux", "x86_64", amd=("AMD 0x744c",)), "onnxruntime", "cpu"),
        (Machine("Windows", "AMD64"), "onnxruntime-directml", "directml"),
        (Machine("Darwin", "arm64"), "onnxruntime", "coreml"),
    ],
)
def test_the_build_for_a_machine(machine: Machine, requirement: str, provider: str) -> None:
    assert build_for(machine)[:2] == (requirement, provider)


def test_plan_asks_the_driver(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert nvidia_gpus() == ()
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'NVIDIA L4, 580.65.06, 8.9'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    assert describe(CUDA, Machine("Linux", "x86_64", nvidia_gpus())).startswith(
        "NVIDIA L4; driver 580.65.06, "
    )
    lines = run("plan").stdout.decode().splitlines()
    assert lines[:2] == ["build      onnxruntime-gpu[cuda,cudnn]", "provider   cuda"]
    assert "uninstall" in lines[-3] and lines[-2].endswith(" 'onnxruntime-gpu[cuda,cudnn]'")
