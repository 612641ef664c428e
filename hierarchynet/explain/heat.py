"""Lays the ranking of a method's subtrees over its text."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from math import ceil
from typing import NamedTuple

from hierarchynet.explain.explanation import Explanation
from hierarchynet.hcr.representation import Hcr
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import leaves

LEVELS = 5
_HEADER = 1  # the vertex after the member's own
_LEAST_FULL_SCALE = 0.05  # so that the largest of several tiny shares does not look hot
_CLOSERS = re.compile(rb"(?:\s*(?:[)\]};]|\(\s*\)))*")
_TRIMMED_LINE = re.compile(rb"\S(?:[^\r\n]*\S)?")


class HeatSpan(NamedTuple):
    """Code of one subtree on one line, in bytes."""

    start: int
    end: int
    vertex: int
    level: int


def heat_levels(explanation: Explanation) -> dict[int, int]:
    """Maps each subtree's vertex to a level from 1 to 5.

    The scale ends at the body's largest share, as the header's would leave the whole body cool. A
    header with more than twice that share has the top level to itself.
    """
    shares = {subtree.vertex: subtree.share for subtree in explanation.subtrees}
    body = (share for vertex, share in shares.items() if vertex != _HEADER)
    full_scale = max([_LEAST_FULL_SCALE, *body])
    steps = LEVELS - (shares[_HEADER] > 2 * full_scale)
    return {
        vertex: min(max(ceil(steps * (share / full_scale)), 1), LEVELS)
        for vertex, share in shares.items()
    }


def heat_spans(source: bytes, member: Member, explanation: Explanation) -> Iterator[HeatSpan]:
    """Yields the code that the model read, in order. A nested subtree interrupts its holder."""
    hcr, levels = explanation.hcr, heat_levels(explanation)
    limit = cut_offset(source, hcr) or member.end
    parts = (part for part in member.header + member.body if part.start_byte >= member.start)
    tokens = (token for part in parts for token in leaves(part))
    read = takewhile(lambda token: token.start_byte < limit, tokens)
    pieces = (
        (vertex_at(hcr, token.start_byte), *line.span())
        for token in read
        if not (token.type == ";" and token.parent and token.parent.type == "expression_statement")
        for line in _TRIMMED_LINE.finditer(source, *token.byte_range)
    )
    for vertex, group in groupby(pieces, key=lambda piece: piece[0]):
        if vertex in levels:
            (_, start, end), *rest = group
            for _, next_start, next_end in rest:
                if source[end:next_start].strip(b" \t"):  # a line end or a comment
                    yield HeatSpan(start, end, vertex, levels[vertex])
                    start = next_start
                end = next_end
            yield HeatSpan(start, end, vertex, levels[vertex])


def vertex_at(hcr: Hcr, offset: int) -> int:
    """Returns the innermost vertex that holds the byte at `offset`."""
    holders = (i for i, vertex in enumerate(hcr.vertices) if vertex.start <= offset < vertex.end)
    return max(holders, default=0)


def cut_offset(source: bytes, hcr: Hcr) -> int | None:
    """Returns where the model stopped reading; None if it read the whole member."""
    if not hcr.is_cut:
        return None
    last = hcr.nodes[-1]
    _, end = hcr.token_range(last.parent if last.kind.endswith("_part") else -1)
    closers = _CLOSERS.match(source, end)
    return closers.end() if closers else end


def percent(share: float) -> str:
    return f"{share:.0%}" if share > 0.005 else "under 1%"
