"""Tells whether an exception that is thrown inside a body leaves it."""

from collections.abc import Iterator

from hierarchynet.analysis.flow.points import Attempt
from hierarchynet.analysis.flow.tree import Syntax
from hierarchynet.analysis.graph import Graph
from hierarchynet.syntax.parsing import unqualified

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


def can_be_documented(exception: str, graph: Graph) -> bool:
    """Lombok's annotation lets checked ones out undeclared, and doclint rejects their tags."""
    if "@SneakyThrows" in graph.member.modifiers and unqualified(exception) not in JDK_UNCHECKED:
        return False
    return bool(exception) and (graph.local_classes | _UNREACHABLE).isdisjoint(exception.split("."))


def created_type(throw: Syntax | None) -> Syntax | None:
    """None unless it is a `throw new`. In `throw a.new B()`, only the type of `a` resolves `B`."""
    for part in throw.children if throw else ():
        if part.kind == "object_creation_expression" and part.children:
            return part.child("type") if part.text or part.children[0].kind == "this" else None
    return None


def type_name(node: Syntax) -> str:
    """Spells a possibly qualified type without its annotations."""
    names, pending = [], [node]
    while pending:
        part = pending.pop()
        pending += reversed(part.children)
        if part.kind == "type_identifier":
            names.append(part.text)
    return ".".join(names)


def caught_by(clause: Syntax) -> tuple[str, ...]:
    parts = (part for parameter in clause.children[:1] for part in parameter.children)
    return tuple(type_name(t) for part in parts if part.kind == "catch_type" for t in part.operands)


def escapes(exception: str, attempt: Attempt | None) -> bool:
    """No types are resolved, so any catch may take an exception that is not one of the JDK's."""
    name = unqualified(exception)
    takers = {name, _PARENTS.get(name), *_CATCH_ALL}
    for each in around(attempt):
        caught = {unqualified(name) for clause in each.catches for name in caught_by(clause)}
        if each.always_replaces or (caught & takers if name in JDK_UNCHECKED else caught):
            return False
    return True


def may_be_replaced(attempt: Attempt | None) -> bool:
    return any(each.may_replace for each in around(attempt))


def around(attempt: Attempt | None) -> Iterator[Attempt]:
    while attempt:
        yield attempt
        attempt = attempt.outer
