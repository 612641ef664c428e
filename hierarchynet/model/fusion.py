"""Hierarchy-aware cross attention and the gate (sections 6.6 and 6.7)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from hierarchynet.config import ModelConfig
from hierarchynet.model.layers import Attention, gather_rows


class HierarchyAwareAttention(nn.Module):
    """Lets each token, told apart by the subtree that it lies in, attend to the graph."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.combine = nn.Linear(2 * config.width, config.width)
        self.attention = Attention(config)

    def forward(
        self, tokens: Tensor, owners: Tensor, subtrees: Tensor, structure: Tensor, bias: Tensor
    ) -> tuple[Tensor, Tensor]:
        own_subtrees = gather_rows(subtrees, owners.clamp(min=0)) * (owners >= 0).unsqueeze(-1)
        queries = self.combine(torch.cat([tokens, own_subtrees], dim=-1))
        return self.attention(queries, self.attention.project(structure), bias)


class Gate(nn.Module):
    """Mixes structure and text in a ratio, lambda, that the graph's vector decides."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.ratio = nn.Linear(config.width, 1)
        self.projection = nn.Linear(config.width, config.width)

    def forward(
        self, tokens: Tensor, contexts: Tensor, graph: Tensor, structure_only: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        # Unscaled, the sigmoid and the tanh saturate early in training and then stop learning.
        width = tokens.shape[-1]
        ratio = self.ratio(graph * width**-0.5).sigmoid()
        if structure_only is not None:
            ratio = torch.where(structure_only[:, None, None], 1.0, ratio)
        structure = torch.tanh(functional.layer_norm(self.projection(contexts), (width,)))
        return ratio * structure + (1 - ratio) * tokens, ratio.flatten()
