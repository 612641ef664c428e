"""HierarchyNet: encode a method once, then score whole lines or decode them a step at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hierarchynet.config import ModelConfig
from hierarchynet.hcr.features import Inputs
from hierarchynet.model.copy_head import CopyHead
from hierarchynet.model.decoder import Decoded, Decoder, LayerMemory, PaddingBiases
from hierarchynet.model.fusion import Gate, HierarchyAwareAttention
from hierarchynet.model.graph_encoder import GraphEncoder
from hierarchynet.model.layers import KeysAndValues, attention_bias, gather_rows
from hierarchynet.model.sequence_encoder import SequenceEncoder
from hierarchynet.model.tree_encoder import TreeEncoder
from hierarchynet.text.vocabulary import PAD, Vocabulary


class Memory(NamedTuple):
    """What every step of the decoder reads of a method."""

    layers: list[LayerMemory]
    text: Tensor  # B x K x width
    pieces: Tensor  # B x K, which the copy head copies
    prompts: Tensor  # B x L x width, the name that each line describes


class Encoding(NamedTuple):
    """Attention that a network is built without is zero."""

    memory: Memory
    padding: PaddingBiases
    graph: Tensor  # without subtrees, the mean of the tokens
    vertex_weights: Tensor
    structure_share: Tensor  # NaN without a gate
    hierarchy_attention: Tensor  # B x heads x K x (1 + M)


class Stepped(NamedTuple):
    """The chances of each row's next piece, the longer cache, and the row's attention."""

    probabilities: Tensor
    cache: list[KeysAndValues]
    on_structure: Tensor
    on_text: Tensor  # over the token nodes alone; it adds up to 1
    copy: Tensor  # the chance of copying each of those


class Lines(NamedTuple):
    """Each method's lines, end to end, as B x T. `lines` is -1 in the padding."""

    inputs: Tensor
    targets: Tensor
    positions: Tensor
    lines: Tensor


class HierarchyNet(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        width = config.width
        self.config = config
        self.sequence_encoder = SequenceEncoder(config, len(vocabulary.source))
        if config.subtrees:
            self.tree_encoder = TreeEncoder(config)
            self.graph_encoder = GraphEncoder(config)
        if config.has_gate:
            self.cross_attention = HierarchyAwareAttention(config)
            self.gate = Gate(config)
        self.decoder = Decoder(config)
        self.prompt = nn.Linear(width, width) if config.tag_prompts else None
        self.copy_head = CopyHead(config) if config.copy_head else None
        self.head = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width))
        self.output = nn.Linear(width, len(vocabulary.target))
        self.target_tokens = nn.Embedding(len(vocabulary.target), width)
        self.apply(_initialize)
        if config.has_gate:
            nn.init.constant_(self.gate.ratio.bias, -1.0)
        if config.copy_head:
            self.output.weight = self.target_tokens.weight = self.sequence_encoder.tokens.weight

    def encode(self, inputs: Inputs[Tensor], structure_only: Tensor | None = None) -> Encoding:
        """For the methods that `structure_only` marks, the gate lets no text through."""
        nodes = self.sequence_encoder(inputs.pieces, inputs.kinds, inputs.node_mask)

        # The token index selector (section 6.5).
        tokens = gather_rows(nodes, inputs.token_nodes)
        owners = inputs.owners.gather(1, inputs.token_nodes)
        pieces = inputs.pieces.gather(1, inputs.token_nodes)

        if self.config.subtrees:
            subtrees = self.tree_encoder(nodes, inputs.parents, inputs.owners, inputs.is_subtree)
            vertices, graph, weights = self.graph_encoder(
                subtrees, inputs.adjacency, inputs.vertex_mask
            )
        else:
            vertices = tokens.new_zeros(*inputs.vertex_mask.shape, tokens.shape[-1])
            graph = attention_bias(inputs.token_mask).softmax(-1).unsqueeze(1) @ tokens
            weights = vertices[..., 0]
        structure = torch.cat([graph, vertices], dim=1)
        structure_bias = functional.pad(attention_bias(inputs.vertex_mask), (1, 0))[:, None, None]

        if self.config.has_gate:
            contexts, hierarchy = self.cross_attention(
                tokens, owners, subtrees, structure, structure_bias
            )
            text, structure_share = self.gate(tokens, contexts, graph, structure_only)
        else:
            hierarchy = tokens.new_zeros(len(tokens), 1, tokens.shape[1], structure.shape[1])
            text, structure_share = tokens, tokens.new_full((len(tokens),), torch.nan)
        focused = inputs.focus @ tokens
        prompts = self.prompt(focused) if self.prompt else torch.zeros_like(focused)
        memory = Memory(self.decoder.remember(structure, text), text, pieces, prompts)
        padding = PaddingBiases(structure_bias, attention_bias(inputs.token_mask)[:, None, None])
        return Encoding(memory, padding, graph, weights, structure_share, hierarchy)

    def forward(self, inputs: Inputs[Tensor], lines: Lines) -> Tensor:
        return self.score(self.encode(inputs), lines)

    def score(self, encoding: Encoding, lines: Lines) -> Tensor:
        """Returns the log-probability of each target that is not padding, row by row."""
        memory, states, real = encoding.memory, self._states(encoding, lines), lines.lines >= 0
        logits = self.output(self.head(states[real]))
        scores = -functional.cross_entropy(logits, lines.targets[real], reduction="none")
        if self.copy_head:
            generate, copy = self.copy_head(states, memory.text, _padded_copy_bias(encoding))
            copied = (copy * (memory.pieces.unsqueeze(1) == lines.targets.unsqueeze(2))).sum(-1)
            scores = (generate[real].squeeze(-1) * scores.exp() + copied[real] + 1e-12).log()
        return scores

    def chances(self, encoding: Encoding, lines: Lines) -> Tensor:
        """Returns the probability of every piece, at each place that `score` scores."""
        memory, states, real = encoding.memory, self._states(encoding, lines), lines.lines >= 0
        probabilities = self.output(self.head(states[real])).float().softmax(-1)
        if not self.copy_head:
            return probabilities
        generate, copy = self.copy_head(states, memory.text, _padded_copy_bias(encoding))
        sources = memory.pieces.unsqueeze(1).expand_as(copy)[real]
        return (generate[real] * probabilities).scatter_add(1, sources, copy[real].float())

    def step(
        self,
        last_pieces: Tensor,
        positions: Tensor,
        lines: Tensor,
        follows: Tensor,
        memory: Memory,
        cache: Sequence[KeysAndValues],
    ) -> Stepped:
        """Extends the rows of one unpadded method by a piece."""
        embedded, pieces = self._embed(last_pieces, lines, memory.prompts), memory.pieces
        decoded = self.decoder(embedded, positions, follows, memory.layers, cache)
        states = decoded.states
        on_structure = torch.cat(decoded.on_structure, dim=1).mean(1)
        on_text = torch.cat(decoded.on_text, dim=1).mean(1)
        probabilities = self.output(self.head(states)).softmax(-1)
        copy = torch.zeros_like(on_text)
        if self.copy_head:
            bias = None if self.config.token_selector else _copy_bias(pieces)
            generate, copy = self.copy_head(states, memory.text, bias)
            sources = pieces.unsqueeze(1).expand_as(copy)
            probabilities = (generate * probabilities).scatter_add(2, sources, copy)
        if not self.config.token_selector:
            tokens = (pieces[0] != PAD).nonzero().squeeze(1)
            on_text, copy = on_text.index_select(2, tokens), copy.index_select(2, tokens)
        if not self.config.token_selector or self.config.decoding == "concatenated":
            on_text = functional.normalize(on_text, p=1, dim=-1)
        return Stepped(probabilities, decoded.cache, on_structure, on_text, copy)

    def _states(self, encoding: Encoding, lines: Lines) -> Tensor:
        memory, padding = encoding.memory, encoding.padding
        follows = (lines.lines.unsqueeze(2) == lines.lines.unsqueeze(1)).tril()
        embedded = self._embed(lines.inputs, lines.lines.clamp(min=0), memory.prompts)
        decoded: Decoded = self.decoder(
            embedded, lines.positions, follows, memory.layers, (), padding
        )
        return decoded.states

    def _embed(self, pieces: Tensor, lines: Tensor, prompts: Tensor) -> Tensor:
        # The prompt is scaled down to the size of an embedding.
        return self.target_tokens(pieces) + 0.1 * gather_rows(prompts, lines)


def _copy_bias(pieces: Tensor) -> Tensor:
    return attention_bias(pieces != PAD).unsqueeze(1)


def _padded_copy_bias(encoding: Encoding) -> Tensor:
    return encoding.padding.text.squeeze(1) + _copy_bias(encoding.memory.pieces)


def _initialize(module: nn.Module) -> None:
    if isinstance(module, nn.Linear | nn.Embedding):
        nn.init.normal_(module.weight, std=0.02)
    if isinstance(module, nn.Linear):
        nn.init.zeros_(module.bias)
