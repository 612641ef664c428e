"""Stand-ins for Linear and Embedding that export as 8-bit ONNX operators."""

import torch
from torch import Tensor, nn

from hierarchynet.model.weights import BLOCK, dequantize, is_quantized, quantize

# The MatMulNBits setting that multiplies in int8. It scales each row of its input by itself, so a
# line's result does not depend on which other lines share the step.
_INT8_ACCURACY_LEVEL = 4
COLUMN_PRODUCT = "DynamicQuantizeMatMul"  # it has one scale for all the rows of its input


class _Int8Matrix(nn.Module):
    def __init__(self, original: nn.Module, codes: Tensor, scales: Tensor) -> None:
        super().__init__()
        self.codes, self.scales = nn.Buffer(codes), nn.Buffer(scales)
        self.bias: Tensor | None = getattr(original, "bias", None)


class _BlockLinear(_Int8Matrix):
    def forward(self, states: Tensor) -> Tensor:
        outputs, blocks = self.scales.shape
        product = torch.onnx.ops.symbolic(
            "com.microsoft::MatMulNBits",
            (states, self.codes, self.scales),
            {
                "K": blocks * BLOCK,
                "N": outputs,
                "bits": 8,
                "block_size": BLOCK,
                "accuracy_level": _INT8_ACCURACY_LEVEL,
            },
            dtype=states.dtype,
            shape=(*states.shape[:-1], outputs),
            version=1,
        )
        # Added apart, for kernels that take no bias. The CPU provider fuses it back in.
        return product if self.bias is None else product + self.bias


class _ColumnLinear(_Int8Matrix):
    def forward(self, states: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            f"com.microsoft::{COLUMN_PRODUCT}",
            (states, self.codes, self.scales, None, self.bias),
            dtype=states.dtype,
            shape=(*states.shape[:-1], len(self.scales)),
            version=1,
        )


class _Int8Embedding(_Int8Matrix):
    def forward(self, ids: Tensor) -> Tensor:
        return dequantize(self.codes[ids], self.scales[ids])


def use_int8_modules(network: nn.Module) -> None:
    """Replaces, in place, every layer whose matrix a bundle stores in 8 bits."""
    for name, layer in list(network.named_modules()):
        weight = getattr(layer, "weight", None)
        if weight is not None and is_quantized(weight):
            codes, scales = quantize(f"{name}.weight", weight)
            linear = _ColumnLinear if codes.is_signed() else _BlockLinear
            stand_in = _Int8Embedding if isinstance(layer, nn.Embedding) else linear
            network.set_submodule(name, stand_in(layer, codes, scales))
