"""Finds all that can have a doc comment in a file."""

from collections.abc import Iterator

from tree_sitter import Node, Query, Tree

from hierarchynet.syntax.declarations import (
    FIELDS,
    TYPES,
    Declaration,
    EnumConstant,
    FieldDeclaration,
    ModuleDeclaration,
    PackageDeclaration,
    TypeDeclaration,
)
from hierarchynet.syntax.members import MEMBERS, members_of
from hierarchynet.syntax.parsing import COMMENTS, LANGUAGE, find_all, nodes_around

_KINDS: dict[str, type[Declaration]] = {
    **dict.fromkeys(TYPES, TypeDeclaration),
    **dict.fromkeys(FIELDS, FieldDeclaration),
    "enum_constant": EnumConstant,
    "package_declaration": PackageDeclaration,
    "module_declaration": ModuleDeclaration,
}
_QUERY = Query(LANGUAGE, "".join(f"({kind}) @found " for kind in {*_KINDS, *MEMBERS, "ERROR"}))


def declarations(tree: Tree) -> list[Declaration]:
    """In source order. The package is among them, though only its own file can document it."""
    found = (each for node in find_all(_QUERY, tree.root_node) for each in declarations_of(node))
    return sorted(found, key=lambda declaration: declaration.start)


def declaration_at(tree: Tree, offset: int) -> Declaration | None:
    """Returns the innermost one that holds the byte at `offset`."""
    around = nodes_around(tree.root_node, offset, offset)
    found = (each for node in around for each in declarations_of(node))
    return next((each for each in found if each.start <= offset < each.end), None)


def declarations_of(node: Node) -> Iterator[Declaration]:
    """Yields the one that `node` is, or the members among the loose parts of an error."""
    if (kind := _KINDS.get(node.type)) is None:
        yield from members_of(node)
    elif (name := _name_of(node)) and name.text:
        body = node.child_by_field_name("body")
        values = node.children_by_field_name("declarator")
        header = (p for p in node.children if p != body and p not in values)
        parts = tuple(part for part in header if part.type not in COMMENTS)
        if body is not None:
            yield kind(node.type, name, parts, (), node, body.start_byte)
        elif kind is not TypeDeclaration:
            yield kind(node.type, name, parts, tuple(values), node, node.end_byte)


def _name_of(node: Node) -> Node | None:
    if node.type == "package_declaration":
        return next((part for part in node.children if part.type.endswith("identifier")), None)
    return (node.child_by_field_name("declarator") or node).child_by_field_name("name")
