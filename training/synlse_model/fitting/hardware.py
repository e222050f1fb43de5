"""What the machine offers, and the settings that make it fast."""

import ctypes
import os
import platform
from typing import Any

import torch


def mixed_precision(wanted: str) -> str:
    if wanted != "auto":
        return wanted
    if torch.cuda.is_available():
        return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float16"
    features = torch.cpu.get_capabilities()
    return "bfloat16" if features.get("avx512_bf16") or features.get("amx_bf16") else "float32"


def has_accelerator() -> bool:
    return torch.accelerator.is_available()


def attention_kernel() -> str | None:
    """On a CPU, the fused attention kernel's backward pass doubles the time of a step on short sentences."""
    return None if has_accelerator() else "eager"


def tune_process() -> None:
    # oneDNN compiles a kernel for each shape of matrix, and by default keeps too few for batches of varied length.
    for variable in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(variable, "4096")
    if platform.libc_ver()[0] == "glibc":
        # Keep freed tensors' pages instead of having the kernel zero new ones at every step.
        trim_threshold, mmap_threshold = -1, -3
        for option in (trim_threshold, mmap_threshold):
            ctypes.CDLL(None).mallopt(option, 1 << 30)


def describe_hardware(processes: int = 1) -> dict[str, Any]:
    if torch.cuda.is_available():
        return {"device": torch.cuda.get_device_name(), "processes": processes}
    name = torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
    return {"device": f"{name} CPU", "processes": processes, "threads": torch.get_num_threads()}
