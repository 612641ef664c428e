"""The Transformer decoder, with two cross attentions in series (section 6.8).

All the lines and beams of a comment lie side by side in one sequence. A mask says which earlier
pieces each piece follows, so the same code serves training and a cache that only ever grows.

The other decodings of Table 6 have one cross attention: on the text, or on structure and text.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from hierarchynet.config import ModelConfig
from hierarchynet.model.layers import (
    Attention,
    FeedForward,
    KeysAndValues,
    Residual,
    attention_bias,
)


class LayerMemory(NamedTuple):
    """What one layer's cross attentions read."""

    structure: KeysAndValues
    text: KeysAndValues


class PaddingBiases(NamedTuple):
    """Keep the cross attentions off a batch's padding."""

    structure: Tensor
    text: Tensor


class Decoded(NamedTuple):
    states: Tensor
    cache: list[KeysAndValues]  # one for each layer
    on_structure: list[Tensor]  # each layer's attention weights
    on_text: list[Tensor]


class DecoderLayer(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.attention = Attention(config)
        self.residual = Residual(config)
        self.is_serial = config.subtrees and config.decoding == "serial"
        self.is_concatenated = config.decoding == "concatenated"
        if self.is_serial:
            self.structure_attention = Attention(config)
            self.structure_residual = Residual(config)
        self.text_attention = Attention(config)
        self.text_residual = Residual(config)
        self.feed_forward = FeedForward(config, config.feed_forward_width)

    def remember(self, structure: Tensor, text: Tensor) -> LayerMemory:
        if self.is_serial:
            of_structure = self.structure_attention.project(structure)
        elif self.is_concatenated:
            of_structure = self.text_attention.project(structure)
        else:  # blanks, so that every bundle has the same inputs and outputs
            blank = torch.zeros_like(structure[..., :1])
            of_structure = KeysAndValues(blank, blank.clone())
        return LayerMemory(of_structure, self.text_attention.project(text))

    def forward(
        self,
        states: Tensor,
        own_bias: Tensor,
        memory: LayerMemory,
        cache: KeysAndValues | None,
        padding: PaddingBiases | None,
    ) -> Decoded:
        structure_bias, text_bias = padding or (None, None)
        own = self.attention.project(states)
        if cache:
            own = cache.followed_by(own)
        states = self.residual(states, self.attention(states, own, own_bias)[0])
        if self.is_serial:
            update, on_structure = self.structure_attention(
                states, memory.structure, structure_bias
            )
            states = self.structure_residual(states, update)
            update, on_text = self.text_attention(states, memory.text, text_bias)
        elif self.is_concatenated:
            update, on_structure, on_text = self._attend_to_both(states, memory, padding)
        else:
            update, on_text = self.text_attention(states, memory.text, text_bias)
            on_structure = on_text.new_zeros(*on_text.shape[:3], memory.structure.keys.shape[-2])
        states = self.feed_forward(self.text_residual(states, update))
        return Decoded(states, [own], [on_structure], [on_text])

    def _attend_to_both(
        self, states: Tensor, memory: LayerMemory, padding: PaddingBiases | None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the update, and the weights on the structure and on the text."""
        bias = torch.cat([padding.structure, padding.text], dim=-1) if padding else None
        update, weights = self.text_attention(
            states, memory.structure.followed_by(memory.text), bias
        )
        lengths = [memory.structure.keys.shape[-2], memory.text.keys.shape[-2]]
        on_structure, on_text = weights.split(lengths, dim=-1)
        return update, on_structure, on_text


class Decoder(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.positions = nn.Embedding(config.max_line_pieces + 1, config.width)
        self.norm = nn.LayerNorm(config.width)
        self.layers = nn.ModuleList(DecoderLayer(config) for _ in range(config.decoder_layers))

    def remember(self, structure: Tensor, text: Tensor) -> list[LayerMemory]:
        layers = cast(Sequence[DecoderLayer], self.layers)
        return [layer.remember(structure, text) for layer in layers]

    def forward(
        self,
        embedded: Tensor,
        positions: Tensor,
        follows: Tensor,
        memory: Sequence[LayerMemory],
        cache: Sequence[KeysAndValues] = (),
        padding: PaddingBiases | None = None,
    ) -> Decoded:
        own_bias = attention_bias(follows.unsqueeze(1))
        so_far = Decoded(self.norm(embedded + self.positions(positions)), [], [], [])
        for layer, remembered, cached in zip_longest(self.layers, memory, cache):
            own = layer(so_far.states, own_bias, remembered, cached, padding)
            so_far = Decoded(
                own.states,
                so_far.cache + own.cache,
                so_far.on_structure + own.on_structure,
                so_far.on_text + own.on_text,
            )
        return so_far
