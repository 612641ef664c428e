"""A stand-in for attention that exports as one ONNX operator, with the heads side by side."""

import torch
from torch import Tensor, nn

from hierarchynet.model.layers import Attention, KeysAndValues
from hierarchynet.model.network import HierarchyNet

ATTENTION, OPSET = "Attention", 23  # the operator, and the first set that has it
_WEIGHTS_AFTER_SOFTMAX = 3


class _FusedAttention(nn.Module):
    def __init__(self, original: Attention, is_masked: bool) -> None:
        super().__init__()
        self.original, self.is_masked = original, is_masked

    def project(self, states: Tensor) -> KeysAndValues:
        return KeysAndValues(self.original.key(states), self.original.value(states))

    def forward(
        self, states: Tensor, attended: KeysAndValues, bias: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        keys, values = attended
        mixed, _, _, weights = torch.onnx.ops.attention(
            self.original.query(states),
            keys,
            values,
            bias if self.is_masked else None,
            q_num_heads=self.original.heads,
            kv_num_heads=self.original.heads,
            qk_matmul_output_mode=_WEIGHTS_AFTER_SOFTMAX,
        )
        return self.original.output(mixed), weights


def use_fused_attention(network: HierarchyNet) -> None:
    """A graph reads one method, with no padding, so only the decoder's own pieces need a mask."""
    masked = [layer.attention for layer in network.decoder.layers]
    for module in list(network.modules()):
        for name, child in list(module.named_children()):
            if isinstance(child, Attention):
                module.add_module(name, _FusedAttention(child, child in masked))
