"""Reads what the network attends to while it writes one summary."""

from typing import NamedTuple

import numpy as np

from hierarchynet.hcr.features import Array, Features
from hierarchynet.inference.backend import Backend, Encoded, Rows
from hierarchynet.text.vocabulary import PAD


class Attention(NamedTuple):
    """For P pieces, M vertices and the HCR's N nodes, with the context as one more node."""

    pooling: Array  # M: graph aggregation
    hierarchy: Array  # M: hierarchy-aware cross attention, averaged over the tokens
    structure: Array  # P x M: the decoder on the graph
    text: Array  # P x (N + 1): the decoder on the tokens
    copy: Array  # P x (N + 1): the chance that the piece is copied from each node


def read_attention(
    backend: Backend, encoded: Encoded, features: Features, prompt: int, pieces: tuple[int, ...]
) -> Attention:
    """Feeds the summary's `pieces` in one step. What a bundle does not give is left at zero."""
    pooling, nodes = encoded.vertex_weights, len(features.hcr.nodes)
    if encoded.hierarchy_attention is None or not pieces:
        on_nodes = np.zeros((0, nodes + 1))
        return Attention(pooling, 0 * pooling, np.zeros((0, len(pooling))), on_nodes, on_nodes)
    rows = Rows(
        np.array([[prompt, *pieces[:-1]]], dtype=np.int64),
        np.arange(len(pieces), dtype=np.int64)[None],
        np.zeros((1, len(pieces)), dtype=np.int64),
        np.tri(len(pieces), dtype=bool)[None],
    )
    structure, text, copy = backend.attend(rows, encoded)
    node_of_row = np.full(len(features.rows), nodes)
    node_of_row[: len(features.node_of_row)] = features.node_of_row
    is_its_node = node_of_row[features.rows[:, 0] != PAD, None] == np.arange(nodes + 1)
    # Column 0 of the attention on structure is the whole graph's vector.
    hierarchy = encoded.hierarchy_attention[:, 1:].mean(0)
    return Attention(pooling, hierarchy, structure[:, 1:], text @ is_its_node, copy @ is_its_node)
