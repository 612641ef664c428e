"""The Transformer decoder, with two cross attentions in series (section 6.8).

All the lines and beams of a comment lie side by side in one sequence. A mask says which earlier
pieces each piece follows, so the same code serves training and a cache that only ever grows.

The other decodings of Table 6 have one cross attention: on the text, or on structure and text.
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from hierarchynet.config import ModelConfig
from hierarchynet.model.layers import Attention, FeedForward, Residual, attention_bias


class Decoded(NamedTuple):
    states: Tensor
    cache: list[Tensor]  # two for each layer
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

    def remember(self, structure: Tensor, text: Tensor) -> list[Tensor]:
        """Returns the keys and values of the structure, then those of the text."""
        if self.is_serial:
            of_structure = self.structure_attention.project(structure)
        elif self.is_concatenated:
            of_structure = self.text_attention.project(structure)
        else:  # blanks, so that every bundle has the same inputs and outputs
            blank = torch.zeros_like(structure[..., :1])
            of_structure = blank, blank.clone()
        return [*of_structure, *self.text_attention.project(text)]

    def forward(
        self,
        states: Tensor,
        memory: Sequence[Tensor],
        cache: Sequence[Tensor],
        biases: Sequence[Tensor | None],
    ) -> Decoded:
        own = list(self.attention.project(states))
        if cache:
            own = [torch.cat(pair, dim=-2) for pair in zip(cache, own, strict=True)]
        states = self.residual(states, self.attention(states, own, biases[0])[0])
        if self.is_serial:
            update, on_structure = self.structure_attention(states, memory[:2], biases[1])
            states = self.structure_residual(states, update)
            update, on_text = self.text_attention(states, memory[2:], biases[2])
        elif self.is_concatenated:
            update, on_structure, on_text = self._attend_to_both(states, memory, biases[1:])
        else:
            update, on_text = self.text_attention(states, memory[2:], biases[2])
            on_structure = on_text.new_zeros(*on_text.shape[:3], memory[0].shape[-2])
        states = self.feed_forward(self.text_residual(states, update))
        return Decoded(states, own, [on_structure], [on_text])

    def _attend_to_both(
        self, states: Tensor, memory: Sequence[Tensor], biases: Sequence[Tensor | None]
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the update, and the weights on the structure and on the text."""
        joined = [torch.cat(pair, dim=-2) for pair in zip(memory[:2], memory[2:], strict=True)]
        given = [bias for bias in biases if bias is not None]
        bias = torch.cat(given, dim=-1) if given else None
        update, weights = self.text_attention(states, joined, bias)
        on_structure, on_text = weights.split([memory[0].shape[-2], memory[2].shape[-2]], dim=-1)
        return update, on_structure, on_text


class Decoder(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.positions = nn.Embedding(config.max_line_pieces + 1, config.width)
        self.norm = nn.LayerNorm(config.width)
        self.layers = nn.ModuleList(DecoderLayer(config) for _ in range(config.decoder_layers))

    def remember(self, structure: Tensor, text: Tensor) -> list[Tensor]:
        """Returns the keys and values of the cross attentions, four for each layer."""
        layers = cast(Sequence[DecoderLayer], self.layers)
        return [each for layer in layers for each in layer.remember(structure, text)]

    def forward(
        self,
        embedded: Tensor,
        positions: Tensor,
        follows: Tensor,
        memory: Sequence[Tensor],
        cache: Sequence[Tensor] = (),
        memory_biases: Sequence[Tensor | None] = (None, None),
    ) -> Decoded:
        states = self.norm(embedded + self.positions(positions))
        biases = [attention_bias(follows.unsqueeze(1)), *memory_biases]
        collected: tuple[list[Tensor], ...] = ([], [], [])
        for i, layer in enumerate(self.layers):
            states, *own = layer(
                states, memory[4 * i : 4 * i + 4], cache[2 * i : 2 * i + 2], biases
            )
            for tensors, more in zip(collected, own, strict=True):
                tensors += more
        return Decoded(states, *collected)
