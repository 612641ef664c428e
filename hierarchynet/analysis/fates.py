"""Looks ahead in a flow graph for the branches that can only end in an exception."""

from collections.abc import Sequence

from hierarchynet.analysis.calls import Calls
from hierarchynet.analysis.escapes import created_type, escapes, may_be_replaced, type_name
from hierarchynet.analysis.flow.points import Point, Step
from hierarchynet.analysis.paths import Fate
from hierarchynet.syntax.parsing import unqualified

_MAX_NAMES = 8


def note_checks_in_cleanups(points: Sequence[Point], calls: Calls) -> None:
    """A call that throws in a `finally` discards what came before, as a `throw` does."""
    for start in points:
        if start.step is Step.TRY and (attempt := start.attempt):
            inside = (points[index] for index in attempt.cleanup)
            nodes = (each.node for each in inside if each.step is Step.CALL and each.node)
            attempt.may_replace |= any(map(calls.thrown_by, nodes))


def fates_of(points: Sequence[Point], calls: Calls) -> dict[int, Fate]:
    """What is thrown after each point from which nothing else can happen."""
    fates: dict[int, Fate] = {}
    last = max((i for i, point in enumerate(points) if point.step is Step.THROW), default=0)
    for index in range(last, 0, -1):
        point = points[index]
        if point.step is Step.THROW:
            name = type_name(created) if (created := created_type(point.node)) else ""
            if escapes(name, point.attempt) and not may_be_replaced(point.attempt):
                fates[index] = frozenset({unqualified(name)})
        elif point.successors and point.successors[0] in fates and point.step is not Step.TRY:
            after = [fates.get(each) for each in point.successors]
            if all(after):
                names = {name for fate in after if fate for name in fate}
                if point.step is Step.CALL and point.node:
                    names |= calls.thrown_by(point.node)
                fates[index] = frozenset(names if len(names) < _MAX_NAMES else {""})
    return fates
