"""Finds what the methods and constructors of one type do with its fields."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import LANGUAGE, text_of
from hierarchynet.syntax.simple_bodies import accessed_field, stored_parameter
from hierarchynet.syntax.statements import statements_of


class How(Enum):
    GETS = auto()  # a plain getter returns it
    SETS = auto()  # a plain setter stores its parameter
    STORES = auto()  # a parameter is always stored in it, unchanged
    ASSIGNS = auto()
    INCREMENTS = auto()
    UPDATES = auto()
    ADDS = auto()
    LOCKS = auto()
    NAMES_PROPERTY = auto()
    READS = auto()


class Use(NamedTuple):
    member: Member
    detail: str = ""  # the parameter that is stored, or `true`, `false` or `null` as assigned


Uses = dict[How, list[Use]]

_CALLS = {
    **dict.fromkeys("add addAll addFirst addLast put putAll putIfAbsent".split(), How.ADDS),
    **dict.fromkeys("offer push computeIfAbsent".split(), How.ADDS),
    **dict.fromkeys(("incrementAndGet", "getAndIncrement"), How.INCREMENTS),
    **dict.fromkeys(("lock", "lockInterruptibly", "readLock", "writeLock"), How.LOCKS),
}
_PROPERTY_READERS = (
    "System.getProperty",
    "Integer.getInteger",
    "Long.getLong",
    "Boolean.getBoolean",
)
_NULL_CHECKS = ("requireNonNull", "checkNotNull")


@cache
def _query() -> Query:
    return Query(
        LANGUAGE,
        """[(assignment_expression) (update_expression) (method_invocation)
            (synchronized_statement)] @act
        [(lambda_expression) (class_body)] @later
        (identifier) @name""",
    )


def uses_in(members: list[Member]) -> dict[str, Uses]:
    """By the field's name. What a lambda or a local class does is left out."""
    found: dict[str, Uses] = defaultdict(lambda: defaultdict(list))
    for member in members:
        if len(member.body) == 1 and not member.body[0].has_error:
            for name, how, detail in dict.fromkeys(_Body(member).uses()):
                found[name][how].append(Use(member, detail))
    return found


class _Body:
    def __init__(self, member: Member) -> None:
        self._member = member
        captures = QueryCursor(_query()).captures(member.body[0])
        self._parameters = {tag.name for tag in member.param_tags}
        self._later = _outermost(captures.get("later", []))
        self._acts = [each for each in captures.get("act", []) if self._runs_now(each)]
        self._names = captures.get("name", [])
        self._source, self._start = member.body[0].text or b"", member.body[0].start_byte
        self._locals = self._parameters | {
            text_of(each) for each in self._names if self._may_be_declared(each)
        }

    def uses(self) -> Iterator[tuple[str, How, str]]:
        member = self._member
        if stored := stored_parameter(member):
            if not member.is_constructor:
                yield stored[0], How.SETS, stored[1]
        elif returned := accessed_field(member):
            yield returned, How.GETS, ""
        assignments = [each for each in self._acts if each.type == "assignment_expression"]
        targets = [text_of(each.child_by_field_name("left")) for each in assignments]
        changed = {name for name in targets if name in self._parameters}
        always = {each.start_byte for each in statements_of(member.body[0])}
        for act in self._acts:
            target, how, detail = self._read(act)
            if how and (name := self._field(target)):
                is_kept = detail in self._parameters and detail not in changed
                if is_kept and act.start_byte in always:
                    yield name, How.STORES, detail
                yield name, how, detail if detail in ("true", "false", "null") else ""
        for node in self._names:
            if name := self._field_read(node):
                yield name, How.READS, ""

    def _read(self, act: Node) -> tuple[Node | None, How | None, str]:
        part = act.child_by_field_name
        match act.type:
            case "assignment_expression" if text_of(part("operator")) == "=":
                return part("left"), How.ASSIGNS, _short_text(_unchecked(part("right")))
            case "assignment_expression":
                return part("left"), How.UPDATES, ""
            case "update_expression":
                goes_up = any(each.type == "++" for each in act.children)
                return statements_of(act)[0], How.INCREMENTS if goes_up else How.UPDATES, ""
            case "synchronized_statement":
                return statements_of(statements_of(act)[0])[0], How.LOCKS, ""
        name = text_of(part("name"))
        if f"{_short_text(part('object'))}.{name}" in _PROPERTY_READERS:
            return next(iter(arguments_of(act)), None), How.NAMES_PROPERTY, ""
        return part("object"), _CALLS.get(name), ""

    def _field(self, node: Node | None) -> str | None:
        text = _short_text(node)
        name = text.removeprefix("this.")
        return name if name.isidentifier() and text not in self._locals else None

    def _field_read(self, node: Node) -> str | None:
        before, after = self._around(node)
        if after.startswith(b"(") or (after.startswith(b"=") and not after.startswith(b"==")):
            return None
        if before.endswith((b".", b"::")):
            return text_of(node) if before.endswith(b"this.") else None
        return None if (name := text_of(node)) in self._locals else name

    def _may_be_declared(self, node: Node) -> bool:
        """Text rules out most names, as asking for a node's parent is slow."""
        before, after = self._around(node)
        if before.endswith(b".") or after.startswith((b"(", b".")) or not (parent := node.parent):
            return False
        roles = (parent.child_by_field_name(each) for each in ("name", "parameters"))
        return node in roles or parent.type.endswith(("_pattern", "_component", "_parameters"))

    def _around(self, node: Node) -> tuple[bytes, bytes]:
        start, end = node.start_byte - self._start, node.end_byte - self._start
        return self._source[max(start - 5, 0) : start], self._source[end : end + 8].lstrip()

    def _runs_now(self, node: Node) -> bool:
        at = bisect_right(self._later, node.start_byte, key=lambda span: span[0])
        return not at or self._later[at - 1][1] <= node.start_byte


def arguments_of(node: Node | None) -> list[Node]:
    listed = node.child_by_field_name("arguments") if node else None
    return statements_of(listed) if listed else []


def _unchecked(value: Node | None) -> Node | None:
    """The value within a check for null."""
    is_check = value is not None and text_of(value.child_by_field_name("name")) in _NULL_CHECKS
    return next(iter(arguments_of(value)), None) if is_check else value


def _short_text(node: Node | None) -> str:
    """Empty for anything longer than a name, so that a chain of calls costs linear time."""
    return text_of(node) if node and node.end_byte - node.start_byte < 100 else ""


def _outermost(nodes: list[Node]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for span in sorted(node.byte_range for node in nodes):
        if not spans or spans[-1][1] <= span[0]:
            spans.append(span)
    return spans
