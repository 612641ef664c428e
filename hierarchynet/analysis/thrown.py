"""Finds the exceptions that a body plainly throws."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from hierarchynet.syntax.parsing import text_of, unqualified
from hierarchynet.syntax.statements import RUNS_LATER, always_leaves

_KEYWORD = re.compile(rb"throw|class")
_WORD = re.compile(r"[\w$]+")
TRIES = frozenset({"try_statement", "try_with_resources_statement"})
# These mark code that cannot be reached, which is no part of a contract.
_UNREACHABLE = frozenset({"AssertionError", "InternalError"})
JDK_UNCHECKED = frozenset(
    f"{name}Exception"
    for name in """Arithmetic ArrayIndexOutOfBounds ClassCast ConcurrentModification IllegalArgument
    IllegalState IndexOutOfBounds NoSuchElement NullPointer NumberFormat Runtime Security
    StringIndexOutOfBounds UncheckedIO UnsupportedOperation""".split()
)
# The unchecked exceptions above that a catch of another one of them also takes.
_PARENTS = {
    "NumberFormatException": "IllegalArgumentException",
    "ArrayIndexOutOfBoundsException": "IndexOutOfBoundsException",
    "StringIndexOutOfBoundsException": "IndexOutOfBoundsException",
}
_CATCH_ALL = frozenset({"Throwable", "Exception", "RuntimeException"})


def plainly_thrown(body: Sequence[Node]) -> Iterator[Node]:
    """Yields the type in each `throw new` that nothing in the body can catch, in source order."""
    return (thrown for part in body for thrown in _escaping(part))


def thrown_type(throw: Node) -> Node | None:
    """None unless it is a `throw new`. In `throw a.new B()`, only the type of `a` resolves `B`."""
    for part in throw.children:
        if part.type == "object_creation_expression" and part.children[0].type in ("new", "this"):
            return part.child_by_field_name("type")
    return None


def simple_name(node: Node | None) -> str:
    return unqualified(text_of(node)).strip()


def _escaping(body: Node) -> list[Node]:
    """The types of the throws that leave `body`. Only nodes that hold a keyword are entered."""
    if b"throw" not in (text := body.text or b""):
        return []
    marks = [*(body.start_byte + word.start() for word in _KEYWORD.finditer(text)), body.end_byte]
    found, unnamed = [], set(_UNREACHABLE)
    pending: list[tuple[Node, frozenset[str]]] = [(body, frozenset())]
    while pending:
        node, caught = pending.pop()
        kind, parts, tried = node.type, node.named_children, None
        if kind in RUNS_LATER:
            continue
        if kind == "class_declaration":  # a comment cannot refer to one inside the body
            unnamed.add(text_of(node.child_by_field_name("name")))
        elif kind == "throw_statement":
            if (thrown := thrown_type(node)) and not _may_catch(caught, simple_name(thrown)):
                found.append(thrown)
        elif kind in TRIES:
            tried = node.child_by_field_name("body")
            if parts[-1].type == "finally_clause" and always_leaves(parts[-1]):
                parts = parts[-1:]  # it discards whatever was thrown before it
        for part in reversed(parts):
            if marks[bisect_left(marks, part.start_byte)] < part.end_byte:
                inside = caught | _caught_by(node) if part == tried else caught
                pending.append((part, inside))
    if _hides_checked_exceptions(body):
        found = [each for each in found if simple_name(each) in JDK_UNCHECKED]
    return [each for each in found if unnamed.isdisjoint(_WORD.findall(text_of(each)))]


def _hides_checked_exceptions(body: Node) -> bool:
    """Lombok's annotation lets them out undeclared, and doclint rejects a tag for one."""
    first = body.parent.child(0) if body.parent else None
    return first is not None and first.type == "modifiers" and "SneakyThrows" in text_of(first)


def _caught_by(statement: Node) -> set[str]:
    return {
        simple_name(name)
        for clause in statement.children
        for parameter in clause.children
        if parameter.type == "catch_formal_parameter"
        for types in parameter.children
        if types.type == "catch_type"
        for name in types.named_children
    }


def _may_catch(caught: frozenset[str], name: str) -> bool:
    """No types are resolved, so any catch may take an exception that is not one of the JDK's."""
    if name not in JDK_UNCHECKED:
        return bool(caught)
    return not caught.isdisjoint({name, _PARENTS.get(name), *_CATCH_ALL})
