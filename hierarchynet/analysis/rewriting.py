"""Replaces parts of a value, as when a helper's condition is put in its caller's terms."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from hierarchynet.analysis.logic import all_of, any_of, choose, compare, negate
from hierarchynet.analysis.state import ITEMS, State, later
from hierarchynet.analysis.values import (
    And,
    Call,
    Caught,
    Choice,
    Comparison,
    Counter,
    Element,
    Fails,
    Field,
    Item,
    Lambda,
    Loop,
    NamedConstant,
    New,
    Not,
    Or,
    Parameter,
    Some,
    Span,
    This,
    TypeName,
    Unknown,
    Value,
    Varying,
    bounded,
    new_serial,
    unknown,
)


def with_parts(value: Value, rewrite: Callable[[Value], Value], **changes: Any) -> Value:
    """Rewrites each of its direct parts, and simplifies what that settles."""
    span = changes.get("span", value.span)
    match value:
        case And():
            return all_of(map(rewrite, value.operands))
        case Or():
            return any_of(map(rewrite, value.operands))
        case Not():
            return negate(rewrite(value.operand))
        case Choice():
            return choose(*map(rewrite, value.parts))
        case Comparison(left, relation, right):
            return compare(rewrite(left), relation, rewrite(right), span)
    for each in fields(value):
        part = getattr(value, each.name)
        if each.compare and isinstance(part, Value):
            changes.setdefault(each.name, rewrite(part))
        elif each.compare and isinstance(part, tuple) and part and isinstance(part[0], Value):
            changes.setdefault(each.name, tuple(map(rewrite, part)))
    return replace(value, **changes) if changes else value


def substituted(value: Value, old: Value, new: Value) -> Value:
    return new if value == old else with_parts(value, lambda part: substituted(part, old, new))


class CallSite:
    """Puts a helper's values in the terms of one call of it, made in `state`."""

    def __init__(self, receiver: Value, arguments: dict[str, Value], state: State, span: Span):
        self._receiver, self._arguments, self._state, self._span = receiver, arguments, state, span
        self._numbers: dict[int, int] = {}
        self._loops: dict[Loop, Loop] = {}

    def __call__(self, value: Value) -> Value:
        return bounded(self._moved(value))

    def _moved(self, value: Value) -> Value:
        state, changes = self._state, dict[str, Any](span=self._span)
        match value:
            case Parameter():
                return self._arguments.get(value.name) or unknown(value.name, self._span)
            case This():
                return unknown(span=self._span) if value.is_super else self._receiver
            case Field(owner, "length") if owner.type.endswith("[]"):
                pass
            case Field(owner, name, 0):
                return state.read(self._moved(owner), name, self._span, value.type)
            case Field():
                changes["moment"] = self._moment(value.moment, state.moment_of(value.name))
            case Item():
                changes["moment"] = self._moment(value.moment, state.moment_of(ITEMS))
            case Call() if value.moment or value.receiver.type != "String":
                changes["moment"] = self._moment(value.moment, state.moment)
            case NamedConstant():
                if isinstance(self._receiver, TypeName):
                    changes["owner"] = value.owner or self._receiver.name
                changes["moment"] = value.moment or -abs(state.field_moment) * (not value.literal)
            case Some() | Element() | Counter() | Varying():
                changes["loop"] = self._loop(value.loop)
            case Unknown() | New() | Fails() | Caught() | Lambda():
                changes["serial"] = self._numbers.setdefault(value.serial, new_serial())
                if isinstance(value, Fails):
                    changes["calls"] = tuple(map(self._moved, value.calls))
        return with_parts(value, self._moved, **changes)

    def _moment(self, theirs: int, ours: int) -> int:
        if not theirs:
            return ours
        return self._numbers.setdefault(theirs, later(theirs, self._state.moment))

    def _loop(self, loop: Loop) -> Loop:
        if loop not in self._loops:
            over, first, limit = (p and self(p) for p in (loop.over, loop.first, loop.limit))
            moment = self._moment(loop.moment, self._state.moment)
            self._loops[loop] = Loop(self._span, over, first, limit, moment, new_serial())
        return self._loops[loop]
