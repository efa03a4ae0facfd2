"""This machine's accelerators, and the build of ONNX Runtime that suits them."""

import platform
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class NvidiaGpu(NamedTuple):
    name: str
    driver: str
    capability: float


class Build(NamedTuple):
    requirement: str
    provider: str
    reason: str


@dataclass(frozen=True)
class Machine:
    system: str
    processor: str
    nvidia: tuple[NvidiaGpu, ...] = ()
    amd: tuple[str, ...] = ()
    rocm: str = ""


def nvidia_gpus() -> tuple[NvidiaGpu, ...]:
    command = ["nvidia-smi", "--query-gpu=name,driver_version,compute_cap", "--format=csv,noheader"]
    try:
        run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=30)
        rows = [line.rsplit(", ", 2) for line in run.stdout.decode().splitlines()]
        return tuple(NvidiaGpu(name, driver, float(capability)) for name, driver, capability in rows)
    except (OSError, ValueError, subprocess.SubprocessError):
        return ()


def this_machine() -> Machine:
    amd = sorted(Path("/sys/bus/pci/drivers/amdgpu").glob("*:*/device"))
    rocm = Path("/opt/rocm/.info/version")
    return Machine(
        platform.system(),
        platform.machine(),
        nvidia_gpus(),
        tuple(f"AMD {device.read_text().strip()}" for device in amd),
        rocm.read_text().strip() if rocm.is_file() else "",
    )


def build_for(machine: Machine) -> Build:
    reason = "no GPU with a working driver was found"
    if machine.system == "Darwin":
        return Build("onnxruntime", "coreml", "the plain build for macOS includes Core ML")
    if machine.nvidia:
        gpu = machine.nvidia[0]
        driver, found = int(gpu.driver.split(".")[0]), f"{gpu.name} with driver {gpu.driver}"
        if driver >= 580 and gpu.capability >= 7.5:
            return Build("onnxruntime-gpu[cuda,cudnn]", "cuda", f"{found} runs CUDA 13")
        if driver >= 525 and gpu.capability >= 6:
            return Build("onnxruntime-gpu[cuda,cudnn]<1.27", "cuda", f"{found} runs CUDA 12")
        reason = f"{found} is too old: it takes driver 525 and compute capability 6.0"
    if machine.amd and machine.rocm:
        return Build("onnxruntime-migraphx", "migraphx", f"{machine.amd[0]} has ROCm {machine.rocm}")
    if machine.amd:
        reason = f"{machine.amd[0]} needs ROCm in /opt/rocm"
    if machine.system == "Windows":
        return Build("onnxruntime-directml", "directml", "DirectML runs on any DirectX 12 GPU")
    return Build("onnxruntime", "cpu", reason)
