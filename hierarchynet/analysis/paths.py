"""The condition under which a point is reached, as branches split and meet and loops are left."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import inf, prod
from typing import TypeVar

from hierarchynet.analysis.logic import all_of, any_of, conjuncts, negate
from hierarchynet.analysis.values import (
    FALSE,
    TRUE,
    Comparison,
    Loop,
    Some,
    Value,
    bounded,
    is_small,
    unknown,
    walk,
)

Fate = frozenset[str] | None  # what a branch throws, if it can do nothing else
MAX_STEPS = 24  # of a path that are read, so that a long method costs no more for each statement
_LEAST_SHARE = 2.0**-40  # sums of larger ones are exact
_T = TypeVar("_T")


@dataclass(slots=True, eq=False)
class Path:
    """One more condition after those of `before`.

    `exact` is the condition. `plain` is enough in calls that do not end in one of `thrown`.
    The `share`s of a fork's branches add up to 1, which tells when all of them have met again.
    A branch that can only throw has none.
    """

    before: "Path | None" = None
    exact: Value = TRUE
    plain: Value = TRUE
    share: float = 1
    thrown: frozenset[str] = frozenset()
    cycle: "Cycle | None" = None  # the innermost loop
    length: int = 0
    said: "Path | None" = None  # the nearest before it whose `plain` says something

    def then(
        self, exact: Value, plain: Value, share: float, thrown: frozenset[str] = frozenset()
    ) -> "Path":
        said = self.said if self.plain is TRUE else self
        return Path(self, exact, plain, share, thrown, self.cycle, self.length + 1, said)

    def perhaps(self) -> "Path":
        doubt = unknown()
        return self.then(doubt, doubt, 0)

    def steps(self, since: "Path | None" = None) -> Iterator["Path"]:
        """Yields the last first."""
        step: Path | None = self
        while step is not since and step is not None:
            yield step
            step = step.before

    def decides(self, condition: Value) -> bool | None:
        """The condition's value, if the last few steps settle it."""
        if condition in (TRUE, FALSE):
            return condition == TRUE
        if self.before is None:
            return None
        facts = [fact for step in islice(self.steps(), 8) for fact in conjuncts(step.exact)]
        if all(each in facts for each in conjuncts(condition)):
            return True
        return False if all(each in facts for each in conjuncts(negate(condition))) else None

    def has_tested(self, value: Value) -> bool:
        """Whether one of the last steps compares it with something."""
        parts = (part for step in islice(self.steps(), MAX_STEPS) for part in walk(step.exact))
        return any(isinstance(part, Comparison) and value in part.parts for part in parts)

    @property
    def when(self) -> Value:
        """The condition, in calls that pass every check."""
        parts: list[Value] = []
        step: Path | None = self
        while step is not None and len(parts) < MAX_STEPS:
            parts.append(step.plain)
            step = step.said
        return all_of([*([unknown()] if step else []), *reversed(parts)])

    @property
    def loops(self) -> tuple[Loop, ...]:
        loops, cycle = [], self.cycle
        while cycle:
            loops.append(cycle.loop)
            cycle = cycle.entry.cycle
        return tuple(reversed(loops))


class Cycle:
    """A loop as it runs. Paths in its body start at `body`, and those in its header at `head`."""

    def __init__(self, loop: Loop, entry: Path, last: int, is_endless: bool) -> None:
        self.loop, self.entry, self.last, self.is_endless = loop, entry, last, is_endless
        self.head, self.body = entry.then(TRUE, TRUE, 1), entry.then(TRUE, TRUE, 1)
        self.depth: int = entry.cycle.depth + 1 if entry.cycle else 0
        self.head.cycle = self.body.cycle = self
        self._again = Path(None, FALSE, FALSE, 0)

    def go_round(self, path: Path) -> None:
        self._again = _since(path, self.body)

    def done(self) -> Path:
        """The path on which the loop's own test ends it."""
        again = self._again
        if again.exact is TRUE and again.share == 1:
            return self.entry
        exact = negate(self._some(negate(again.exact)))
        if again.share == 1:
            return self.entry.then(exact, TRUE, 1, again.thrown)
        return self.entry.then(exact, negate(self._some(negate(again.plain))), 0.5, again.thrown)

    def left_by(self, path: Path) -> Path:
        """Where another exit could come first, that some round would take this one is no proof."""
        if _common(path, self.body) is not self.body:
            return self.entry.perhaps()
        way = _since(path, self.body)
        exact, plain = self._some(way.exact), self._some(way.plain)
        if thrown := way.thrown | self._again.thrown:  # an earlier round may fail a check
            exact = all_of((exact, unknown()))
        if way.share + self._again.share != 1:
            return self.entry.then(exact, plain, 0, thrown).perhaps()
        if self.is_endless and way.share:
            return self.entry.then(exact, TRUE, 1, thrown) if thrown else self.entry
        return self.entry.then(exact, plain, 0.5 if way.share else 0, thrown)

    def _some(self, condition: Value) -> Value:
        if condition == FALSE:
            return FALSE
        return bounded(Some(self.loop, condition, span=self.loop.span, type="boolean"))


def fork(path: Path, conditions: Sequence[Value], fates: Sequence[Fate]) -> list[Path]:
    """One path for each condition, of which exactly one must hold."""
    if all(fates):
        fates = [None] * len(fates)
    thrown = frozenset(name for fate in fates if fate for name in fate)
    going_on = sum(not fate for fate in fates)
    share, left = 0.5 ** (going_on - 1).bit_length(), 1.0
    branches = []
    for condition, fate in zip(conditions, fates, strict=True):
        if fate:
            branches.append(path.then(condition, condition, 0))
            continue
        going_on -= 1
        own = share if going_on else left
        left -= own
        branches.append(path.then(condition, TRUE if own == 1 else condition, own, thrown))
    return branches


def split(
    path: Path, condition: Value, fates: Sequence[Fate] = (None, None)
) -> Sequence[Path | None]:
    """Where the condition holds, and where it fails. None is a branch that cannot be taken."""
    if (holds := path.decides(condition)) is not None:
        return (path, None) if holds else (None, path)
    return fork(path, (condition, negate(condition)), fates)


def meet(
    arms: list[tuple[Path, _T]], blend: Callable[[Value, _T, _T], _T], position: float = inf
) -> tuple[Path, _T]:
    """Joins paths that exclude each other, leaving the loops that end before `position`.

    `blend` joins what two of them carry, given a condition that holds only on the first.
    """
    while ended := {p.cycle for p, _ in arms if p.cycle and p.cycle.last < position}:
        deepest = max(cycle.depth for cycle in ended)
        groups: dict[Cycle | int, list[tuple[Path, _T]]] = {}
        for index, arm in enumerate(arms):
            cycle = arm[0].cycle
            key = cycle if cycle and cycle in ended and cycle.depth == deepest else index
            groups.setdefault(key, []).append(arm)
        arms = []
        for key, group in groups.items():
            path, carried = _meet(group, blend)
            arms.append(
                (path.cycle.left_by(path) if path.cycle and key is path.cycle else path, carried)
            )
    return _meet(arms, blend)


def either(paths: Sequence[Path], position: float = inf) -> Path:
    return meet([(path, None) for path in paths], lambda *_: None, position)[0]


def _meet(arms: list[tuple[Path, _T]], blend: Callable[[Value, _T, _T], _T]) -> tuple[Path, _T]:
    """Those that parted last are joined first."""
    stack: list[tuple[Path, _T, int]] = []  # with the length that each shares with the one before
    for index in range(len(arms) + 1):
        is_over = index == len(arms)
        shared = -1 if is_over or not stack else _common(stack[-1][0], arms[index][0]).length
        while len(stack) > 1 and stack[-1][2] > shared:
            (second, theirs, _), (first, ours, before) = stack.pop(), stack.pop()
            joined, is_first = _join(first, second)
            stack.append((joined, blend(is_first, ours, theirs), before))
        if not is_over:
            stack.append((*arms[index], shared))
    return stack[0][:2]


def _join(first: Path, second: Path) -> tuple[Path, Value]:
    common = _common(first, second)
    if first is common or second is common:
        return common, unknown()
    ours, theirs = _since(first, common), _since(second, common)
    share, thrown = ours.share + theirs.share, ours.thrown | theirs.thrown
    is_first = ours.exact
    if ours is not first:
        *_, start = first.steps(common)
        *_, other = second.steps(common)
        if start.exact == negate(other.exact):
            is_first = start.exact
    if share == 1 and not thrown:
        return common, is_first
    exact = _or(ours.exact, theirs.exact)
    plain = TRUE if share == 1 else _or(ours.plain, theirs.plain) if thrown else exact
    if plain == exact:
        thrown = frozenset()
    return common.then(exact, plain, share, thrown), is_first


def _or(first: Value, second: Value) -> Value:
    if is_small(whole := any_of((first, second))):
        return whole
    return any_of((first, unknown())) if is_small(first, 50) else unknown()


def _since(path: Path, earlier: Path) -> Path:
    """The steps after `earlier`, as one."""
    if path.before is earlier:
        return path
    steps = list(path.steps(earlier))[::-1]
    exact = bounded(all_of(step.exact for step in steps))
    thrown = frozenset(name for step in steps for name in step.thrown)
    plain = bounded(all_of(step.plain for step in steps)) if thrown else exact
    share = prod(step.share for step in steps)
    return Path(None, exact, plain, share if share >= _LEAST_SHARE else 0, thrown)


def _common(first: Path, second: Path) -> Path:
    while first is not second:
        if first.length < second.length:
            first, second = second, first
        assert first.before is not None  # all paths have one start
        first = first.before
    return first
