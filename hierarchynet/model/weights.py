"""Stores a network's matrices in 8 bits, in the layouts that ONNX Runtime multiplies directly."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

BLOCK = 64  # weights that share one scale
_ZERO, _LARGEST = 128, 127
_SCALES = ".scales"
# These multiply every node or token of a method at once, which is far quicker without blocks.
_STORED_BY_COLUMN = ("sequence_encoder.layers.", "tree_encoder.", "cross_attention.", "gate.")


def quantize(name: str, matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the codes and the scales of the parameter of that name."""
    layout = _by_column if name.startswith(_STORED_BY_COLUMN) else _in_blocks
    return layout(matrix.detach().cpu())


def _in_blocks(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Unsigned codes as rows x blocks x BLOCK, and scales as rows x blocks."""
    blocks = matrix.unflatten(1, (-1, BLOCK))
    scales = blocks.abs().amax(-1).clamp(min=1e-12) / _LARGEST
    return ((blocks / scales.unsqueeze(-1)).round() + _ZERO).to(torch.uint8), scales


def _by_column(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Signed codes, transposed, and a scale for each of their columns.

    A CPU without VNNI adds each pair of neighbouring products in 16 bits. That cannot saturate
    while the pair's codes add up to 128 at most, so the scales leave room for those sums.
    """
    pairs = matrix.unflatten(1, (-1, 2)).sum(-1)
    scales = torch.cat([matrix, pairs], dim=1).abs().amax(1).clamp(min=1e-12) / _LARGEST
    return (matrix.T / scales).round().to(torch.int8).contiguous(), scales


def dequantize(codes: Tensor, scales: Tensor) -> Tensor:
    if codes.is_signed():
        return (codes * scales).T
    return ((codes.float() - _ZERO) * scales.unsqueeze(-1)).flatten(-2)


def is_quantized(parameter: Tensor) -> bool:
    return parameter.ndim == 2 and len(parameter) > 1 and parameter.shape[1] % BLOCK == 0


def pack(network: nn.Module) -> dict[str, Tensor]:
    tensors = {}
    for name, parameter in network.named_parameters():
        if is_quantized(parameter):
            tensors[name], tensors[name + _SCALES] = quantize(name, parameter)
        else:
            tensors[name] = parameter.detach().cpu()
    return tensors


def load_packed(network: nn.Module, path: Path) -> None:
    tensors = load_file(path)
    for name, parameter in network.named_parameters():
        scales = tensors.get(name + _SCALES)
        parameter.data.copy_(tensors[name] if scales is None else dequantize(tensors[name], scales))
