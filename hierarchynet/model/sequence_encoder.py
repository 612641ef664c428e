"""Node embeddings and the Transformer encoder (sections 6 and 6.1)."""

import torch
from torch import Tensor, nn

from hierarchynet.config import ModelConfig
from hierarchynet.model.layers import Attention, FeedForward, Residual, attention_bias

MAX_KINDS = 256
_POSITIONS = 512


class EncoderLayer(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.attention = Attention(config)
        self.residual = Residual(config)
        self.feed_forward = FeedForward(config, config.feed_forward_width)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        update, _ = self.attention(states, self.attention.project(states), bias)
        return self.feed_forward(self.residual(states, update))


class SequenceEncoder(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary_size: int) -> None:
        super().__init__()
        self.tokens = nn.Embedding(vocabulary_size, config.width)
        self.kinds = nn.Embedding(MAX_KINDS, config.kind_width)
        self.combine = nn.Linear(config.width + config.kind_width, config.width)
        self.positions = nn.Embedding(_POSITIONS, config.width)
        self.norm = nn.LayerNorm(config.width)
        self.layers = nn.ModuleList(EncoderLayer(config) for _ in range(config.encoder_layers))

    def forward(self, pieces: Tensor, kinds: Tensor, mask: Tensor) -> Tensor:
        embedded = self.combine(torch.cat([self.tokens(pieces), self.kinds(kinds)], dim=-1))
        positions = torch.arange(pieces.shape[1], device=pieces.device).clamp(max=_POSITIONS - 1)
        states = self.norm(embedded + self.positions(positions).to(embedded.dtype))
        bias = attention_bias(mask[:, None, None])
        for layer in self.layers:
            states = layer(states, bias)
        return states
