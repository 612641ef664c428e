"""Stand-ins for Linear and Embedding that export as 8-bit ONNX operators."""

import torch
from torch import Tensor, nn

from hierarchynet.model.weights import BLOCK, dequantize, is_quantized, quantize

# The MatMulNBits setting that multiplies in int8. It scales each row of its input by itself, so a
# line's result does not depend on which other lines share the step.
_INT8_ACCURACY_LEVEL = 4


class _Int8Matrix(nn.Module):
    def __init__(self, original: nn.Module) -> None:
        super().__init__()
        codes, scales = quantize(original.get_parameter("weight"))
        self.codes, self.scales = nn.Buffer(codes), nn.Buffer(scales)
        self.bias: Tensor | None = getattr(original, "bias", None)


class _Int8Linear(_Int8Matrix):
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


class _Int8Embedding(_Int8Matrix):
    def forward(self, ids: Tensor) -> Tensor:
        return dequantize(self.codes[ids], self.scales[ids])


def use_int8_modules(module: nn.Module) -> None:
    """Replaces, in place, every layer whose matrix a bundle stores in 8 bits."""
    for name, child in list(module.named_children()):
        weight = getattr(child, "weight", None)
        if weight is None or not is_quantized(weight):
            use_int8_modules(child)
        elif isinstance(child, nn.Embedding):
            module.add_module(name, _Int8Embedding(child))
        else:
            module.add_module(name, _Int8Linear(child))
