"""Runs a flow graph once, from top to bottom, with expressions in place of values."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import ClassVar

from hierarchynet.analysis.calls import Calls, SummaryOf
from hierarchynet.analysis.escapes import (
    around,
    caught_by,
    created_type,
    may_be_replaced,
    type_name,
)
from hierarchynet.analysis.evaluation import Evaluation, converted
from hierarchynet.analysis.fates import fates_of, note_checks_in_cleanups
from hierarchynet.analysis.findings import Write
from hierarchynet.analysis.flow.points import Point, Step
from hierarchynet.analysis.flow.tree import Syntax
from hierarchynet.analysis.java_types import promoted
from hierarchynet.analysis.logic import all_of, negate
from hierarchynet.analysis.loops import Rounds, changes_in
from hierarchynet.analysis.paths import Path, fork, meet, split
from hierarchynet.analysis.state import ITEMS, Effect, State, blend
from hierarchynet.analysis.switches import case_conditions
from hierarchynet.analysis.trace import Returned, Thrown, Trace
from hierarchynet.analysis.values import (
    FALSE,
    TRUE,
    Argument,
    Call,
    Caught,
    Constant,
    Fails,
    Field,
    Item,
    New,
    Operation,
    Parameter,
    Value,
    bounded,
    new_serial,
    unknown,
)

_ONE = Constant("1", type="int")
_HANDED_THEIR_STATE = (Step.CASE, Step.CATCH)
_MAX_FAILING_CALLS = 8
_MAY_ASSIGN = re.compile(r"(?:[^=!<>]|<<|>>)=(?!=)|\+\+|--|\b(?:switch|instanceof)\b")


class Unreadable(Exception):
    """The body nests too deeply to be followed."""


class Execution:
    """A method named after a `Step` runs such a point, and returns the path that goes on."""

    _steps: ClassVar[dict[Step, Callable[..., Path | None]]]

    def __init__(self, evaluation: Evaluation, summary_of: SummaryOf) -> None:
        self.trace = Trace()
        self._evaluation, self._names = evaluation, evaluation.names
        self._value, self._results = evaluation.value, evaluation.results
        self._points = evaluation.graph.points
        self._summary_of = summary_of
        self._calls = Calls(evaluation, self.trace, summary_of)
        self._arriving: defaultdict[int, list[tuple[Path, State]]] = defaultdict(list)
        note_checks_in_cleanups(self._points, self._calls)
        self._fates = fates_of(self._points, self._calls)
        self._index = 0
        self._loops: dict[Syntax, Rounds] = {}
        self._switches: list[Syntax] = []  # the switch expressions
        self._matched: dict[Syntax, Value] = {}  # by each pattern of a switch
        self._failures: dict[Syntax, Fails] = {}

    def run(self) -> Trace:
        self._arriving[1].append((Path(), State()))
        self._run(1, len(self._points) - 1)
        return self.trace

    def _run(self, first: int, last: int) -> None:
        points, arriving, steps = self._points, self._arriving, self._steps
        for index in range(first, last + 1):
            if not (arms := arriving.pop(index, None)) or (point := points[index]).is_barrier:
                continue
            path, state = arms[0]
            if len(arms) > 1 or (path.cycle and path.cycle.last < index):
                path, state = meet(arms, blend, index - (point.step is Step.DONE))
            self._index = index
            if step := steps.get(point.step):
                if (onward := step(self, point, point.node, path, state)) is None:
                    continue
                path = onward
            for each in point.side_exits:
                if points[each].step is Step.LATER:
                    self._look_ahead(each, state)
            if not point.successors:
                self.trace.ends.append((path, state.has_acted))
            for number, each in enumerate(point.successors):
                if each > index and points[each].step not in _HANDED_THEIR_STATE:
                    arriving[each].append((path, state.copy() if number else state))

    def _look_ahead(self, entry: int, state: State) -> None:
        """Finds the result of a lambda of one expression, and forgets all else that it does."""
        node = self._points[entry].node
        if node and node.kind == "lambda_expression" and node.children[-1].kind != "block":
            outer = self.trace, self._calls, self._arriving
            self.trace, self._arriving = Trace(), defaultdict(list)
            self._calls = Calls(self._evaluation, self.trace, self._summary_of)
            (state := state.copy()).undergo(Effect.PRESUMED_NONE)
            self._arriving[entry].append((Path(), state))
            self._run(entry, self._points[entry].last)
            self.trace, self._calls, self._arriving = outer

    def _send(self, targets: Sequence[int], paths: Sequence[Path | None], state: State) -> None:
        for target, path in zip(targets, paths, strict=True):
            if path:
                self._arriving[target].append((path, state.copy()))

    def _read(self, _: Point, node: Syntax, path: Path, state: State) -> Path:
        self._results[node] = self._evaluation.read(node, state)
        return path

    def _declare(self, _: Point, name: Syntax, path: Path, state: State) -> Path:
        holder, declared = name.holder or name, self._names.type_of(name)
        value: Value
        if holder.kind == "for_each_header" and isinstance(path.cycle, Rounds):
            value = path.cycle.element(name.text, name.span, declared)
        elif source := holder.child("value") or holder.child("left"):
            value = bounded(self._value(source), name.text)
            self.trace.local_names.setdefault(value.span, name.text)
        elif holder in self._matched:
            value = self._matched[holder]
        elif "parameter" in holder.kind or holder.kind == "lambda_expression":
            is_own = name.start < self._evaluation.graph.member.body[0].start_byte
            value = (Parameter if is_own else Argument)(name.text, span=name.span, type=declared)
        else:
            value = unknown(name.text, name.span)
        state.locals[name] = converted(value, declared)
        return path

    def _assign(self, _: Point, node: Syntax, path: Path, state: State) -> Path:
        target, *sources = node.operands
        operator, declared = node.operator, self._names.type_of(target)
        value = operand = self._value(sources[0]) if sources else _ONE
        is_plain = operator == "="  # any other has read its target, before its operand ran
        old = self._evaluation.read(target, state) if is_plain else self._value(target)
        if operator := operator[:-1]:
            is_shift = operator in ("<<", ">>", ">>>")
            kind = promoted(declared, declared if is_shift else operand.type)
            name, kind = ("concat", declared) if declared == "String" else (operator, kind)
            value = Operation(name, (old, operand), span=node.span, type=kind)
        elif isinstance(value, Operation) and value.operands[:-1] == (old,):
            operator, operand = value.operator.replace("concat", "+"), value.operands[1]
        value = bounded(converted(value, declared), target.text)
        is_postfix = not sources and node.children[0] is target
        self._results[node] = old if is_postfix else value
        if place := self._store(target, value, path, state):
            write = Write(
                when=TRUE,
                loops=(),
                span=node.span,
                target=place,
                value=value,
                operator=operator,
                operand=bounded(operand) if operator else None,
            )
            self.trace.actions.append((path, write))
        return path

    def _store(self, target: Syntax, value: Value, path: Path, state: State) -> Value | None:
        """Returns the place, unless it is a local that no loop is about."""
        span, declared = target.span, self._names.type_of(target)
        if local := target.local:
            state.locals[local] = value
            self.trace.local_names.setdefault(value.span, local.text)
            cycle, place = path.cycle, None
            while isinstance(cycle, Rounds) and local is not cycle.counter:
                place = cycle.varying.get(local, place)
                cycle = cycle.entry.cycle
            return place
        state.has_acted, self.trace.effect = TRUE, Effect.ANYTHING
        if target.kind == "array_access":
            state.write(ITEMS)
            array, index = (bounded(self._value(target.child(f))) for f in ("array", "index"))
            return Item(array, index, span=span, type=declared)
        owner = bounded(self._evaluation.owner_of(target))
        name = target.last_word
        state.write(name, owner, value)
        return Field(owner, name, span=span, type=declared)

    def _call(self, point: Point, node: Syntax, path: Path, state: State) -> Path | None:
        if isinstance(path.cycle, Rounds) and node is path.cycle.fetch:
            self._results[node] = path.cycle.element("", node.span, "")
            return path
        return self._calls.run(point, node, path, state)

    def _test(self, point: Point, node: Syntax, path: Path, state: State) -> None:
        self._evaluation.settle(node, None)
        condition = bounded(self._value(node))
        holds, fails = split(path, condition, [self._fates.get(e) for e in point.successors])
        if not (holds and fails):
            self._evaluation.settle(node, TRUE if holds else FALSE)
        self._send(point.successors, (holds, fails), state)

    def _select(self, point: Point, node: Syntax, path: Path, state: State) -> None:
        selected = bounded(self._value(node.child("condition")))
        if node.kind == "switch_expression":
            self._switches.append(node)
        cases = [each for each in point.successors if self._points[each].step is Step.CASE]
        labels = [self._points[each].node or node for each in cases]
        if any(part.kind == "guard" for label in labels for part in label.children):
            self._send(cases, [path.perhaps() for _ in cases], state)
            return
        conditions = case_conditions(labels, selected, self._evaluation)
        for label in labels:
            patterns = (part.children[0] for part in label.children if part.kind == "pattern")
            self._matched |= dict.fromkeys(patterns, selected)
        if cases:
            self._send(cases, fork(path, conditions, [self._fates.get(e) for e in cases]), state)

    def _yield(self, _: Point, node: Syntax, path: Path, state: State) -> Path:
        while self._switches and self._switches[-1].end < node.end:
            self._switches.pop()
        if self._switches:
            state.locals[self._switches[-1]] = bounded(self._value(node))
        return path

    def _selected(self, _: Point, node: Syntax, path: Path, state: State) -> Path:
        self._results[node] = state.locals.pop(node, unknown(span=node.span))
        return path

    def _loop(self, _: Point, node: Syntax, path: Path, state: State) -> Path:
        rounds = Rounds(self._index, node, path, state, self._evaluation, self._calls)
        self._loops[node] = rounds
        return rounds.head

    def _round(self, _: Point, node: Syntax, path: Path, state: State) -> Path:
        self._loops[node].begin(state)
        return self._loops[node].body

    def _again(self, _: Point, node: Syntax, path: Path, state: State) -> Path:
        self._loops[node].end(path, state)
        return self._loops[node].head

    def _done(self, _: Point, node: Syntax, path: Path, state: State) -> Path:
        return self._loops[node].finish(state)

    def _try(self, point: Point, node: Syntax, path: Path, state: State) -> Path:
        """Whether the block will fail is taken as settled when it starts."""
        attempt = point.attempt
        if not attempt or not attempt.entries:
            return path
        if not any(each.catches or each.may_replace for each in around(attempt)):
            return path  # a failure only ends the call
        failed = self._after_failure(self._points[self._index + 1 : point.last + 1], state)
        if not attempt.catches:
            self._send(attempt.entries, [path.perhaps()], failed)
            return path
        span, failures = (node.child("body") or node).span, []
        for clause in attempt.catches:
            failures.append(Fails(caught_by(clause), new_serial(), span=span, type="boolean"))
            self._failures[clause] = failures[-1]
        fates = [None, *map(self._fates.get, attempt.entries)]
        path, *caught = fork(path, [bounded(all_of(map(negate, failures))), *failures], fates)
        self._send(attempt.entries, caught, failed)
        return path

    def _after_failure(self, inside: Sequence[Point], state: State) -> State:
        last = next((p for p in reversed(inside) if p.step or p.starts_subtree), None)
        if last and last.step is Step.ASSIGN and last.node and last.node.role:
            inside = [point for point in inside if point is not last]  # nothing can fail after it
        changes, failed = changes_in(inside, self._calls), state.copy()
        changes.forget(failed)
        for local in changes.locals:
            failed.locals[local] = unknown(local.text, local.span, self._names.type_of(local))
        return failed

    def _catch(self, _: Point, clause: Syntax, path: Path, state: State) -> Path:
        failure, calls = self._failures[clause], []
        start, end = failure.span
        for span, called in reversed(self.trace.called.items()):
            if span[1] <= start:
                break
            if span[1] <= end:
                calls.append(called.call)
        commands = [each for each in calls if isinstance(each, Call) and not each.is_query]
        # The block had not run when the condition was made. Its calls are not in its identity.
        object.__setattr__(failure, "calls", tuple((commands or calls)[::-1][:_MAX_FAILING_CALLS]))
        if name := clause.children[0].child("name"):
            state.locals[name] = Caught(failure.types, failure.serial, span=name.span)
        return path

    def _close(self, _: Point, node: Syntax, path: Path, state: State) -> Path:
        state.undergo(Effect.ANYTHING)
        state.has_acted, self.trace.effect = TRUE, Effect.ANYTHING
        return path

    def _unread(self, point: Point, node: Syntax, path: Path, state: State) -> Path:
        """The far end of a long expression may do anything to objects, if it assigns no local."""
        code = self._evaluation.graph.text(node)
        if node.role or _MAY_ASSIGN.search(code):
            raise Unreadable
        return self._close(point, node, path, state)

    def _return(self, point: Point, node: Syntax, path: Path, state: State) -> Path:
        if node.children and not any(each.always_replaces for each in around(point.attempt)):
            value = bounded(self._value(node.children[0]))
            sure = path.perhaps() if may_be_replaced(point.attempt) else path
            self.trace.returned.append(Returned(sure, value, node.span, state.moment))
        return path

    def _throw(self, point: Point, node: Syntax, path: Path, state: State) -> None:
        value, created = self._value(node.children[0]), created_type(node)
        message, name = None, type_name(created) if created else ""
        if isinstance(value, New | Call):
            message = next((each for each in value.arguments if each.type == "String"), None)
        if isinstance(value, Caught) and len(value.types) == 1:
            name = value.types[0]
        elif node.children[0].kind != "object_creation_expression":
            made = self.trace.cases.get(value.span, (None, value))[1]
            name = made.name if isinstance(made, New) else ""
        self._calls.throw(Thrown(path, name, node.span, message), point.attempt)


Execution._steps = {
    step: run for step in Step if (run := getattr(Execution, f"_{step.name.lower()}", None))
}
