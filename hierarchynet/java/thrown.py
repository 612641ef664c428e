"""Finds the exceptions that a body plainly throws."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node, Query

from hierarchynet.java.parsing import LANGUAGE, ancestors, find_all, leaves, text_of

_THROWN = Query(LANGUAGE, "(throw_statement (object_creation_expression type: (_) @type))")
_LOCAL_CLASS = Query(LANGUAGE, "(class_declaration name: (_) @name)")
_RUNS_LATER = frozenset({"lambda_expression", "class_body", "enum_body", "interface_body"})
# These mark code that cannot be reached, which is no part of a contract.
_UNREACHABLE = frozenset({"AssertionError", "InternalError"})
_JDK_UNCHECKED = frozenset(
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
    for part in body:
        if b"throw" in (part.text or b""):
            # A comment cannot refer to a class that is declared inside the body.
            unnamed = _UNREACHABLE.union(map(text_of, find_all(_LOCAL_CLASS, part)))
            for thrown in sorted(find_all(_THROWN, part), key=lambda node: node.start_byte):
                if _simple_name(thrown) not in unnamed and _escapes(thrown, part):
                    yield thrown


def names_beside_throws(body: Sequence[Node], exception: str) -> set[str]:
    """Returns the tokens of the body's outermost statements that plainly throw `exception`."""
    return {
        text_of(token)
        for thrown in plainly_thrown(body)
        if _simple_name(thrown) == exception.rpartition(".")[2]
        for statement in ancestors(thrown)
        if statement.parent in body
        for token in leaves(statement)
    }


def _escapes(thrown: Node, body: Node) -> bool:
    for node in ancestors(thrown):
        if node == body or node.parent is None:
            break
        is_tried = node.parent.type.startswith("try_") and node.type == "block"
        if node.type in _RUNS_LATER or (is_tried and _may_catch(node.parent, thrown)):
            return False
    return body.type not in _RUNS_LATER


def _may_catch(statement: Node, thrown: Node) -> bool:
    """No types are resolved, so any catch may take an exception that is not one of the JDK's."""
    caught = {
        _simple_name(name)
        for clause in statement.children
        for parameter in clause.children
        if parameter.type == "catch_formal_parameter"
        for types in parameter.children
        if types.type == "catch_type"
        for name in types.named_children
    }
    name = _simple_name(thrown)
    if name not in _JDK_UNCHECKED:
        return bool(caught)
    return not caught.isdisjoint({name, _PARENTS.get(name), *_CATCH_ALL})


def _simple_name(node: Node) -> str:
    return text_of(node).rpartition(".")[2].strip()
