"""Stores a network's matrices in 8 bits, in the layout that ONNX Runtime multiplies directly."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

BLOCK = 64  # weights that share one scale
_ZERO = 128
_SCALES = ".scales"


def quantize(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Returns codes as rows x blocks x BLOCK, and scales as rows x blocks."""
    blocks = matrix.detach().cpu().unflatten(1, (-1, BLOCK))
    scales = blocks.abs().amax(-1).clamp(min=1e-12) / 127
    return ((blocks / scales.unsqueeze(-1)).round() + _ZERO).to(torch.uint8), scales


def dequantize(codes: Tensor, scales: Tensor) -> Tensor:
    return ((codes.float() - _ZERO) * scales.unsqueeze(-1)).flatten(-2)


def is_quantized(parameter: Tensor) -> bool:
    return parameter.ndim == 2 and len(parameter) > 1 and parameter.shape[1] % BLOCK == 0


def pack(network: nn.Module) -> dict[str, Tensor]:
    tensors = {}
    for name, parameter in network.named_parameters():
        if is_quantized(parameter):
            tensors[name], tensors[name + _SCALES] = quantize(parameter)
        else:
            tensors[name] = parameter.detach().cpu()
    return tensors


def load_packed(network: nn.Module, path: Path) -> None:
    tensors = load_file(path)
    for name, parameter in network.named_parameters():
        scales = tensors.get(name + _SCALES)
        parameter.data.copy_(tensors[name] if scales is None else dequantize(tensors[name], scales))
