"""The tree-based CNN with attention pooling (sections 6.2 and A.4.1)."""

import torch
from torch import Tensor, nn

from hierarchynet.config import ModelConfig
from hierarchynet.model.layers import AttentionPooling


def child_weights(parents: Tensor) -> tuple[Tensor, Tensor]:
    """Returns each child's left and right weights, as B x parents x children.

    Child i of n has i / (n - 1) on the right and the rest on the left; a lone child has half each.
    """
    nodes = torch.arange(parents.shape[1], device=parents.device)
    is_child = (parents.unsqueeze(1) == nodes[:, None]).float()
    gaps = is_child.sum(-1, keepdim=True) - 1
    right = is_child * torch.where(gaps > 0, (is_child.cumsum(-1) - 1) / gaps.clamp(min=1), 0.5)
    return is_child - right, right


class TreeEncoder(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        width = config.width
        # Each holds the top, left and right matrices side by side.
        self.convolutions = nn.ModuleList(
            nn.Linear(3 * width, width) for _ in range(config.tree_layers)
        )
        self.pooling = AttentionPooling(width)
        self.lone_node = nn.Linear(width, width)
        self.norm = nn.LayerNorm(width)

    def forward(
        self, states: Tensor, parents: Tensor, owners: Tensor, is_subtree: Tensor
    ) -> Tensor:
        """Returns one vector for each vertex of the graph."""
        vertices = torch.arange(is_subtree.shape[1], device=owners.device)
        membership = owners.unsqueeze(1) == vertices[:, None]
        left, right = child_weights(parents)
        features = states
        for convolution in self.convolutions:
            window = torch.cat([features, left @ features, right @ features], dim=-1)
            features = torch.tanh(convolution(window))
        subtrees, weights = self.pooling(features, membership)
        lone_nodes = torch.tanh(self.lone_node(weights @ states))
        return self.norm(torch.where(is_subtree.unsqueeze(-1), subtrees, lone_nodes))
