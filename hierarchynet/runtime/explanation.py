"""Reads the network's attention as a ranking of a method's subtrees."""

from typing import NamedTuple

from hierarchynet.hcr.features import Array
from hierarchynet.hcr.representation import Hcr


class WeightedSubtree(NamedTuple):
    start: int
    end: int
    share: float


def rank_subtrees(hcr: Hcr, vertex_weights: Array) -> list[WeightedSubtree]:
    """Gives each subtree its share of the attention that falls on subtrees, largest first."""
    weights = {hcr.vertices[index]: float(vertex_weights[index]) for index in hcr.subtrees}
    total = sum(weights.values()) or 1.0
    ranked = [WeightedSubtree(v.start, v.end, weight / total) for v, weight in weights.items()]
    return sorted(ranked, key=lambda subtree: -subtree.share)
