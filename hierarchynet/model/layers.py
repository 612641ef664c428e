"""Attention and feed-forward blocks, each followed by a residual sum and a LayerNorm."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hierarchynet.config import ModelConfig

_BLOCKED = -1e9


def attention_bias(allowed: Tensor) -> Tensor:
    return torch.where(allowed, 0.0, _BLOCKED)


class KeysAndValues(NamedTuple):
    keys: Tensor
    values: Tensor

    def followed_by(self, more: "KeysAndValues") -> "KeysAndValues":
        return KeysAndValues(
            torch.cat([self.keys, more.keys], dim=-2), torch.cat([self.values, more.values], dim=-2)
        )


class Attention(nn.Module):
    """Multi-head attention. Keys and values are projected apart, so that they can be cached."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.heads = config.heads
        self.scale = (config.width // config.heads) ** -0.5
        self.query = nn.Linear(config.width, config.width)
        self.key = nn.Linear(config.width, config.width)
        self.value = nn.Linear(config.width, config.width)
        self.output = nn.Linear(config.width, config.width)

    def project(self, states: Tensor) -> KeysAndValues:
        return KeysAndValues(self._split(self.key(states)), self._split(self.value(states)))

    def forward(
        self, states: Tensor, attended: KeysAndValues, bias: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        """Returns the update, and the weights as B x heads x states x attended."""
        # Written out, as torch's fused CPU kernel trains several times slower at these lengths.
        keys, values = attended
        queries = self._split(self.query(states) * self.scale)
        scores = queries @ keys.transpose(2, 3)
        if bias is not None:
            scores = scores + bias.to(scores.dtype)
        weights = scores.softmax(-1, dtype=scores.dtype)  # or CUDA's autocast widens them
        return self.output((weights @ values).transpose(1, 2).flatten(2)), weights

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(2, (self.heads, -1)).transpose(1, 2)


class Residual(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.dropout = nn.Dropout(config.dropout)
        self.norm = nn.LayerNorm(config.width)

    def forward(self, states: Tensor, update: Tensor) -> Tensor:
        return self.norm(states + self.dropout(update))


class FeedForward(nn.Module):
    def __init__(self, config: ModelConfig, inner_width: int) -> None:
        super().__init__()
        self.expand = nn.Linear(config.width, inner_width)
        self.contract = nn.Linear(inner_width, config.width)
        self.residual = Residual(config)

    def forward(self, states: Tensor) -> Tensor:
        return self.residual(states, self.contract(functional.gelu(self.expand(states))))


class AttentionPooling(nn.Module):
    """Averages groups of states, weighted by a learned global attention vector."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.vector = nn.Parameter(torch.zeros(width))

    def forward(self, states: Tensor, membership: Tensor) -> tuple[Tensor, Tensor]:
        """`membership` is B x groups x states. Returns the averages and their weights."""
        scores = (states * self.vector).sum(-1).unsqueeze(1)
        weights = (scores + attention_bias(membership)).softmax(-1)
        return weights @ states, weights


def gather_rows(states: Tensor, indices: Tensor) -> Tensor:
    """Picks `states[b, indices[b, k]]`."""
    offsets = torch.arange(states.shape[0], device=states.device).unsqueeze(1) * states.shape[1]
    return functional.embedding(indices + offsets, states.flatten(0, 1))
