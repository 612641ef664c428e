"""Derives control dependence and reaching definitions from a control-flow graph."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from hierarchynet.analysis.flow.points import Point

Edge = tuple[int, int]


def control_dependences(points: Sequence[Point]) -> list[Edge]:
    """Links a branch to each subtree that must run on some of its ways out, but not on all.

    Post-dominators are sets of subtrees, not of points, so the copies of a `finally` count as one.
    """
    branches = [point for point in points if len(point.successors) > 1]
    if not branches:
        return []
    everything = (1 << max(point.vertex for point in points) + 1) - 1
    must_run = [everything] * len(points)

    def after(point: Point) -> int:
        common = everything if point.successors else 0
        for successor in point.successors:
            common &= must_run[successor]
        return common

    loops = any(each <= index for index, point in enumerate(points) for each in point.successors)
    changed = True
    while changed:
        changed = False
        for index in reversed(range(len(points))):
            point = points[index]
            subtrees = after(point) | (point.starts_subtree << point.vertex)
            changed |= loops and subtrees != must_run[index]
            must_run[index] = subtrees
    return _distinct(
        (branch.vertex, vertex)
        for branch in branches
        for successor in branch.successors
        for vertex in _bits(must_run[successor] & ~after(branch))
    )


def data_flows(points: Sequence[Point]) -> list[Edge]:
    """Links each definition of a variable to the uses that it reaches."""
    definitions: defaultdict[Hashable, int] = defaultdict(int)
    for index, point in enumerate(points):
        if point.writes is not None:
            definitions[point.writes] |= 1 << index
    reaching = [0] * len(points)
    changed = True
    while changed:
        changed = False
        for index, point in enumerate(points):
            live = 0 if point.is_barrier else reaching[index]
            if point.writes is not None:
                live = live & ~definitions[point.writes] | 1 << index
            for successor in point.successors + point.side_exits:
                if live & ~reaching[successor]:
                    reaching[successor] |= live
                    changed |= successor <= index
    return _distinct(
        (points[definition].vertex, point.vertex)
        for index, point in enumerate(points)
        if point.reads is not None
        for definition in _bits(reaching[index] & definitions[point.reads])
    )


def _distinct(edges: Iterator[Edge]) -> list[Edge]:
    return sorted({(source, target) for source, target in edges if source != target})


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
