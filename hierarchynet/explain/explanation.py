"""Turns attention into a ranking of a method's subtrees, and the code behind each word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hierarchynet.explain.attention import Attention
from hierarchynet.hcr.features import Array
from hierarchynet.hcr.representation import Hcr


class WeightedToken(NamedTuple):
    """A word of a name or string, or a whole keyword, operator or literal."""

    start: int
    end: int
    share: float


class WeightedSubtree(NamedTuple):
    start: int
    end: int
    share: float
    vertex: int  # its index in the HCR
    tokens: list[WeightedToken]  # with shares of this subtree, largest first


class AttendedWord(NamedTuple):
    text: str  # an identifier is one word, in backticks
    tokens: list[WeightedToken]  # largest first
    context_share: float  # the rest, which went to the type's name and the file's comments


@dataclass(frozen=True)
class Explanation:
    """Ranges are byte offsets into the file.

    Graphs without attention give no tokens and no words.
    """

    summary: str
    hcr: Hcr
    subtrees: list[WeightedSubtree]  # largest first; the shares add up to 1
    words: list[AttendedWord]
    structure_share: float  # the gate's lambda
    confidence: float | None  # None unless the network wrote some of the summary
    clauses: Sequence[tuple[str, Sequence[tuple[int, int]]]] = ()  # each with what proves it


def node_weights(attention: Attention) -> Array:
    """Returns each piece's weights on the nodes and the context, which add up to 1."""
    return attention.copy + (1 - attention.copy.sum(-1, keepdims=True)) * attention.text


def by_vertex(hcr: Hcr, on_nodes: Array) -> Array:
    """Adds the weights of all pieces up for each vertex."""
    vertices = [node.vertex for node in hcr.nodes]
    return np.bincount(vertices, on_nodes.sum(0)[:-1], minlength=len(hcr.vertices))


def importance(hcr: Hcr, attention: Attention) -> Array:
    """Weighs the vertices, by the reading of attention that did best in the deletion test."""
    return by_vertex(hcr, node_weights(attention)) if len(attention.text) else attention.pooling


def rank_subtrees(hcr: Hcr, attention: Attention) -> list[WeightedSubtree]:
    weights, on_nodes = importance(hcr, attention), node_weights(attention).sum(0)
    total = weights[hcr.subtrees].sum() or 1.0
    nodes: list[list[int]] = [[] for _ in hcr.vertices]
    for index, node in enumerate(hcr.nodes):
        nodes[node.vertex].append(index)
    ranked = []
    for index in hcr.subtrees:
        vertex, own = hcr.vertices[index], nodes[index]
        tokens = _tokens(hcr, own, on_nodes[own] / (on_nodes[own].sum() or 1.0))
        share = float(weights[index] / total)
        ranked.append(WeightedSubtree(vertex.start, vertex.end, share, index, tokens))
    return sorted(ranked, key=lambda subtree: -subtree.share)


def attended_words(
    hcr: Hcr, attention: Attention, words: Sequence[tuple[str, slice]]
) -> list[AttendedWord]:
    """Each of `words` comes with the pieces that spell it."""
    weights = node_weights(attention)
    means = ((text, weights[pieces].mean(0)) for text, pieces in words if len(weights))
    return [
        AttendedWord(text, _tokens(hcr, range(len(hcr.nodes)), mean[:-1]), float(mean[-1]))
        for text, mean in means
    ]


def _tokens(hcr: Hcr, nodes: Iterable[int], shares: Array) -> list[WeightedToken]:
    tokens = (
        WeightedToken(*hcr.token_range(node), share)
        for node, share in zip(nodes, shares.tolist(), strict=True)
        if share
    )
    return sorted(tokens, key=lambda token: -token.share)
