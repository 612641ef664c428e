"""Runs a call: what it gives, what it may change, and what it throws."""

from collections.abc import Callable

from hierarchynet.analysis import library
from hierarchynet.analysis.escapes import escapes, may_be_replaced
from hierarchynet.analysis.evaluation import Evaluation, converted, element_at
from hierarchynet.analysis.findings import Invoke
from hierarchynet.analysis.flow.points import Attempt, Point
from hierarchynet.analysis.flow.tree import Role, Syntax
from hierarchynet.analysis.java_types import IMMUTABLE, PRIMITIVES, collection_kind, erased
from hierarchynet.analysis.logic import choose, negate
from hierarchynet.analysis.names import Target, arguments_of
from hierarchynet.analysis.paths import Path, split
from hierarchynet.analysis.rewriting import CallSite
from hierarchynet.analysis.state import Effect, State
from hierarchynet.analysis.surroundings import Method
from hierarchynet.analysis.trace import Called, Summary, Thrown, Trace
from hierarchynet.analysis.values import (
    NULL,
    THIS,
    TRUE,
    Call,
    Constant,
    New,
    This,
    TypeName,
    Value,
    bounded,
    new_serial,
)
from hierarchynet.syntax.parsing import unqualified

SummaryOf = Callable[[Method], Summary | None]
_NOT_FOUND = Constant("-1", type="int")


class Calls:
    def __init__(self, evaluation: Evaluation, trace: Trace, summary_of: SummaryOf) -> None:
        self._evaluation, self.names = evaluation, evaluation.names
        self._trace, self._summary_of = trace, summary_of
        self._effects: dict[Syntax, Effect] = {}

    def effect_of(self, node: Syntax) -> Effect:
        if (known := self._effects.get(node)) is None:
            known = self._effects[node] = self._effect(node, self.names.target_of(node))
        return known

    def thrown_by(self, node: Syntax) -> set[str]:
        """What it is known to throw under some condition, by simple name."""
        target = self.names.target_of(node)
        if target.precondition:
            return {exception for exception, _ in target.precondition.failures}
        summary = self._followed(node, target)
        return {unqualified(each[0]) for each in summary.throws} if summary else set()

    def run(self, point: Point, node: Syntax, path: Path, state: State) -> Path | None:
        """Returns the path after the call, or None if it always throws."""
        target, results, trace = self.names.target_of(node), self._evaluation.results, self._trace
        effect = self.effect_of(node)
        call, arguments = self._value(node, target, effect, state)
        results[node], after = call, path
        if isinstance(call, Call) and call.name == "get" and len(arguments) == 1:
            results[node] = element_at(call.receiver, arguments[0], state.moment) or call
        throws: list[tuple[str, Value, Value | None]] = []
        if check := target.precondition:
            results[node] = arguments[0]
            message = arguments[check.arity] if len(arguments) > check.arity else None
            throws = [(e, when(arguments, state.moment), message) for e, when in check.failures]
        elif target.method and (summary := self._followed(node, target)):
            throws = self._follow(call, target.method, summary, arguments, state)
        elif isinstance(call, Call):
            self._note_absence(call, target)
        for exception, when, message in throws:
            thrown = Thrown(after, exception, node.span, message, call)
            if (passed := self._check(thrown, when, point.attempt)) is None:
                return None
            after = passed
        state.undergo(effect)
        trace.effect = max(trace.effect, effect)
        if not check:
            declared = _declared(target)
            uncaught = tuple(each for each in declared if escapes(each, point.attempt))
            trace.called[node.span] = Called(path, call, target, uncaught, state.moment)
            self._note_action(node, call, effect, after, state)
        if isinstance(call, Call) and (target.owner, target.name) == ("System", "arraycopy"):
            trace.bulk_copies[state.moment] = call
        return after

    def throw(self, thrown: Thrown, attempt: Attempt | None) -> None:
        if not escapes(thrown.exception, attempt):
            self._trace.perhaps_thrown.add(unqualified(thrown.exception))
        elif may_be_replaced(attempt):
            self._trace.thrown.append(thrown._replace(path=thrown.path.perhaps()))
        else:
            self._trace.thrown.append(thrown)

    def _check(self, thrown: Thrown, when: Value, attempt: Attempt | None) -> Path | None:
        is_final = escapes(thrown.exception, attempt) and not may_be_replaced(attempt)
        fate = frozenset({unqualified(thrown.exception)}) if is_final else None
        failed, passed = split(thrown.path, when, (fate, None))
        if failed:
            self.throw(thrown._replace(path=failed), attempt)
        return passed

    def _value(
        self, node: Syntax, target: Target, effect: Effect, state: State
    ) -> tuple[Call | New, tuple[Value, ...]]:
        value, span, declared = self._evaluation.value, node.span, self.names.type_of(node)
        arguments = tuple(bounded(value(each)) for each in arguments_of(node))
        if target.name == "new":
            has_body = node.children[-1].kind == "class_body"
            name, serial = erased(declared), new_serial()
            return New(name, arguments, serial, None, has_body, span=span, type=declared), arguments
        receiver = bounded(value(named)) if (named := node.child("object")) else THIS
        if named and any(part.kind == "super" for part in node.children):
            receiver = This(is_super=True, span=named.span)
        is_function = library.is_function(target.owner, target.name) and all(
            each.type in PRIMITIVES or each.type in IMMUTABLE or target.owner == "Math"
            for each in arguments
        )
        moment, is_query = 0 if is_function else state.moment, effect <= Effect.PRESUMED_NONE
        call = Call(receiver, target.name, arguments, moment, is_query, span=span, type=declared)
        return call, arguments

    def _effect(self, node: Syntax, target: Target) -> Effect:
        if target.precondition:
            return Effect.NONE
        if target.name == "new":
            return library.effect_of_creating(target.owner)
        if node.kind == "explicit_constructor_invocation":
            return Effect.ANYTHING
        if summary := self._followed(node, target):
            return summary.effect
        has_arguments = bool(arguments_of(node))
        if (known := library.effect_in_jdk(target.owner, target.name, has_arguments)) is not None:
            return known
        if self._is_incidental(node):
            return Effect.PRESUMED_NONE
        if node.role is Role.STATEMENT or not library.is_named_as_query(target.name):
            return Effect.ANYTHING
        # An override may do anything, but a body that is in sight can at least belie its name.
        summary = self._summary_of(target.method) if target.method else None
        return max(summary.effect if summary else Effect.NONE, Effect.PRESUMED_NONE)

    def _followed(self, node: Syntax, target: Target) -> Summary | None:
        """None unless the body that will run is in sight."""
        method = target.method
        if method is None or method.is_overridable:
            return None
        is_outer = node.child("object") is None and method.owner not in (self.names.scope, None)
        if is_outer and "static" not in method.member.modifiers:
            return None
        return self._summary_of(method)

    def _follow(
        self,
        call: Call | New,
        method: Method,
        summary: Summary,
        arguments: tuple[Value, ...],
        state: State,
    ) -> list[tuple[str, Value, Value | None]]:
        """Notes the helper's special results, and returns what it throws."""
        taken = [erased(each.type) for each in method.parameters]
        if isinstance(call, New) and taken == [call.name] and not summary.keeps_argument:
            self._trace.copies.add(call.span)
        if not (summary.throws or summary.results):
            return []
        fixed = method.parameters[: len(method.parameters) - method.is_variadic]
        passed = {p.name: converted(a, p.type) for p, a in zip(fixed, arguments, strict=False)}
        receiver: Value = call.receiver if isinstance(call, Call) else call
        if "static" in method.member.modifiers:
            receiver = THIS if method.owner else TypeName(method.member.owner, span=call.span)
        site = CallSite(receiver, passed, state, call.span)
        if summary.results:
            cases: Value = call
            for when, result in reversed(summary.results):
                cases = choose(site(when), site(result), cases)
            self._trace.cases[call.span] = call, cases
        return [(e, site(when), message and site(message)) for e, when, message in summary.throws]

    def _note_absence(self, call: Call, target: Target) -> None:
        """The JDK's collections and strings answer null or -1 for what they lack."""
        kind = collection_kind(target.owner)
        shape = call.name, len(call.arguments)
        if kind == "Map" and shape in (("get", 1), ("remove", 1)):
            test, result = "containsKey", NULL
        elif kind in ("Queue", "Deque") and shape in (("peek", 0), ("poll", 0)):
            test, result = "isEmpty", NULL
        elif kind == "List" and shape in (("indexOf", 1), ("lastIndexOf", 1)):
            test, result = "contains", _NOT_FOUND
        else:
            return
        asked = Call(
            call.receiver, test, call.arguments, call.moment, span=call.span, type="boolean"
        )
        lacks = asked if test == "isEmpty" else negate(asked)
        self._trace.cases[call.span] = call, choose(lacks, result, call)

    def _note_action(
        self, node: Syntax, call: Call | New, effect: Effect, path: Path, state: State
    ) -> None:
        is_statement = node.role is Role.STATEMENT
        if is_statement or effect > Effect.PRESUMED_NONE:
            is_incidental = self._is_incidental(node)
            action = Invoke(
                when=TRUE,
                loops=(),
                span=node.span,
                call=call,
                is_statement=is_statement,
                is_incidental=is_incidental,
            )
            self._trace.actions.append((path, action))
            if not is_incidental and (effect or isinstance(call, New)):
                state.has_acted = TRUE

    def _is_incidental(self, node: Syntax) -> bool:
        receiver = self._evaluation.graph.text(node.child("object"))
        return library.is_incidental(receiver, self.names.target_of(node).name)


def _declared(target: Target) -> tuple[str, ...]:
    if target.method is None:
        return target.callee.throws
    return tuple(tag.name for tag in target.method.member.declared_tags if tag.kind == "throws")
