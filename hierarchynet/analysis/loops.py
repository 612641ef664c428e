"""Runs a loop once, for a round that stands for all: what any round changes is `Varying`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from hierarchynet.analysis.calls import Calls
from hierarchynet.analysis.evaluation import Evaluation
from hierarchynet.analysis.flow.points import Point, Step
from hierarchynet.analysis.flow.tree import Syntax
from hierarchynet.analysis.java_types import INTEGERS, collection_kind, element_of
from hierarchynet.analysis.logic import all_of, any_of, choose, integer_of, negate
from hierarchynet.analysis.paths import Cycle, Path
from hierarchynet.analysis.rewriting import substituted
from hierarchynet.analysis.state import ITEMS, Effect, State, later
from hierarchynet.analysis.values import (
    FALSE,
    NULL,
    TRUE,
    Call,
    Choice,
    Constant,
    Counter,
    Element,
    Field,
    Loop,
    Some,
    Unknown,
    Value,
    Varying,
    bounded,
    unknown,
    walk,
)


@dataclass
class Changes:
    """What some points may change."""

    locals: dict[Syntax, int] = field(default_factory=dict)  # and how many points assign each
    fields: set[str] = field(default_factory=set)
    effect: Effect = Effect.NONE

    def forget(self, state: State) -> None:
        """Of all but the locals."""
        state.undergo(self.effect)
        for name in self.fields:
            state.write(name)
        if self.fields or self.effect > Effect.PRESUMED_NONE:
            state.has_acted = bounded(any_of((state.has_acted, unknown())))


def changes_in(points: Iterable[Point], calls: Calls) -> Changes:
    changes = Changes()
    for point in points:
        step, node = point.step, point.node
        if node is None:
            continue
        if step is Step.ASSIGN:
            target = node.operands[0]
            if target.local:
                changes.locals[target.local] = changes.locals.get(target.local, 0) + 1
            elif target.kind == "array_access":
                changes.fields.add(ITEMS)
            else:
                changes.fields.add(target.last_word)
        elif step is Step.DECLARE:
            calls.names.type_of(node)  # in order, so that a chain of `var` needs no deep recursion
        elif step is Step.CALL:
            changes.effect = max(changes.effect, calls.effect_of(node))
        elif step in (Step.CLOSE, Step.UNREAD):
            changes.effect = Effect.ANYTHING
        elif step is Step.LOOP and node.kind == "enhanced_for_statement":
            header = node.children[0]
            if not calls.names.type_of(header.child("value")).endswith("[]"):
                changes.effect = max(changes.effect, Effect.PRESUMED_NONE)
    return changes


class Rounds(Cycle):
    def __init__(
        self, top: int, node: Syntax, path: Path, state: State, evaluation: Evaluation, calls: Calls
    ) -> None:
        points, self._evaluation = evaluation.graph.points, evaluation
        self._test = test = node.child("condition")
        loop = Loop(node.span)
        super().__init__(loop, path, points[top].last, test is None or test.kind == "true")
        inside = points[top + 1 : self.last + 1]
        self.fetch = self._fetch(inside, state)
        repeated = (p for p in _going_round(points, top) if p.node is not self.fetch)
        changes, before = changes_in(repeated, calls), state.moment
        self.counter = _counter(node, inside)
        self._first = state.locals.get(self.counter) if self.counter else None
        changes.forget(state)
        self.varying: dict[Syntax, Varying] = {}
        for local in changes.locals.keys() & state.locals.keys():
            initial, declared = state.locals[local], evaluation.names.type_of(local)
            varying = Varying(local.text, loop, initial, span=local.span, type=declared)
            state.locals[local] = self.varying[local] = varying
        self._at_the_end: dict[Syntax, Value] = {}
        if test and test.kind == "for_each_header":
            self._describe(over=bounded(evaluation.value(test.child("value"))))
        if loop.over and loop.over.type.endswith("[]"):
            self._describe(moment=state.moment_of(ITEMS))
        elif loop.over:  # a collection that changes under its iterator makes it fail
            self._describe(moment=before if state.moment == before else later(before))
            state.undergo(Effect.PRESUMED_NONE)

    def element(self, name: str, span: tuple[int, int], declared: str) -> Value:
        over = self.loop.over.type if self.loop.over else ""
        return Element(self.loop, name, span=span, type=element_of(over) or declared)

    def begin(self, state: State) -> None:
        """The limit of a counting loop is known once its test has run."""
        counter, first = self.counter, self._first
        if not (counter and first and self._test and first.type in INTEGERS):
            return
        limit = bounded(self._evaluation.value(self._test.operands[1]))
        if any(isinstance(e, Unknown) or e in self.varying.values() for e in walk(limit)):
            return
        state.locals[counter] = Counter(self.loop, counter.text, span=counter.span, type=first.type)
        self._describe(first=first, limit=limit)
        match limit:
            case Field(over, "length") if over.type.endswith("[]") and integer_of(first) == 0:
                self._describe(over=over, moment=state.moment_of(ITEMS))
            case Call(over, "size", ()) if collection_kind(over.type) and integer_of(first) == 0:
                self._describe(over=over, moment=state.moment)

    def end(self, path: Path, state: State) -> None:
        self.go_round(path)
        self._at_the_end = {e: state.locals[e] for e in self.varying if e in state.locals}

    def finish(self, state: State) -> Path:
        """A flag, or a result that starts as null or -1, keeps its value if no round sets it."""
        for local, last in self._at_the_end.items():
            varying = self.varying[local]
            if not isinstance(initial := varying.initial, Constant) or not self._ends_with_body:
                continue
            when, values = _changes(last, varying)
            is_flag = isinstance(values[0], Constant) if len(set(values)) == 1 else False
            if is_flag or initial == NULL or integer_of(initial) == -1:
                when = substituted(when, varying, initial)
                some = bounded(Some(self.loop, when, span=self.loop.span, type="boolean"))
                state.locals[local] = choose(some, values[0] if is_flag else varying, initial)
        return self.done()

    @property
    def _ends_with_body(self) -> bool:
        """Whether its header assigns nothing but a counter."""
        return self.loop.over is not None or self.loop.limit is not None

    def _describe(self, **facts: object) -> None:
        """Values refer to the loop before all is known of it. None of this is in its identity."""
        for name, fact in facts.items():
            object.__setattr__(self.loop, name, fact)

    def _fetch(self, inside: Sequence[Point], state: State) -> Syntax | None:
        """The `next()` that starts each round of a loop over a fresh iterator."""
        calls = [point.node for point in inside if point.step is Step.CALL and point.node]
        if len(calls) < 2 or calls[0] is not self._test:
            return None
        test, fetch = ([(part.local, part.text) for part in call.children] for call in calls[:2])
        local = test[0][0]
        if not local or [test[1:], fetch] != [[(None, "hasNext")], [test[0], (None, "next")]]:
            return None
        uses = sum(point.reads is local or point.writes is local for point in inside)
        steps = [point.step for point in inside if point.step in (Step.TEST, Step.CALL)]
        match state.locals.get(local):
            case Call(over, "iterator", (), moment) if uses == 2 and steps[2] is Step.CALL:
                if state.moment <= 0 or state.moment == moment:
                    self._describe(over=over)
                    return calls[1]
        return None


def _going_round(points: Sequence[Point], top: int) -> Iterator[Point]:
    """The points after which another round can begin."""
    leading = {top}
    for index in range(points[top].last, top, -1):
        point = points[index]
        for each in point.successors + point.side_exits:
            if each in leading or top < each <= index:
                leading.add(index)
    return (points[index] for index in sorted(leading)[1:])


def _counter(loop: Syntax, inside: Sequence[Point]) -> Syntax | None:
    """The `i` of `for (…; i < limit; i++)`, if nothing else in the loop assigns it."""
    test, updates = loop.child("condition"), [c for c in loop.children if c.field_name == "update"]
    if not test or len(updates) != 1 or (test.operator, updates[0].operator) != ("<", "++"):
        return None
    counter = test.operands[0].local
    writes = [point.node for point in inside if point.writes is counter]
    in_test = (p for p in inside if p.node and p.node.end <= test.end and p.step is Step.ASSIGN)
    return counter if counter and writes == updates and not any(in_test) else None


def _changes(value: Value, varying: Varying) -> tuple[Value, list[Value]]:
    """When a round ends with another value than it began with, and those values."""
    if not isinstance(value, Choice):
        return (FALSE, []) if value == varying else (TRUE, [value])
    (then, ours), (otherwise, theirs) = (_changes(each, varying) for each in value.parts[1:])
    ways = all_of((value.condition, then)), all_of((negate(value.condition), otherwise))
    return any_of(ways), ours + theirs
