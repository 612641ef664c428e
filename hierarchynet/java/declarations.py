"""Finds all that can have tags: members, and types with their parameters and components."""

from tree_sitter import Node, Query, Tree

from hierarchynet.java.members import TYPES, Member, member_at, members
from hierarchynet.java.parsing import COMMENTS, LANGUAGE, ancestors, find_all

_TYPE_QUERY = Query(LANGUAGE, "".join(f"({kind}) @type " for kind in TYPES))
_CONSTRUCTOR_PARTS = frozenset({"modifiers", "type_parameters", "identifier", "formal_parameters"})


def declarations(tree: Tree) -> list[Member]:
    """Returns a file's members and the headers of its types, in source order."""
    headers = filter(None, map(_header_of, find_all(_TYPE_QUERY, tree.root_node)))
    return sorted([*members(tree), *headers], key=lambda member: member.start)


def declaration_at(tree: Tree, offset: int) -> Member | None:
    """Returns the type whose header holds the byte at `offset`, or else the innermost member."""
    for node in ancestors(tree.root_node.descendant_for_byte_range(offset, offset)):
        if node.type in TYPES and (header := _header_of(node)) and offset < header.end:
            return header
    return member_at(tree, offset)


def _header_of(declaration: Node) -> Member | None:
    """The model knows only members, so a header takes the form of the type's constructor."""
    name, body = map(declaration.child_by_field_name, ("name", "body"))
    if not (name and name.text and body):
        return None
    parts = (part for part in declaration.children if part.type not in COMMENTS)
    header = tuple(part for part in parts if part.type in _CONSTRUCTOR_PARTS or part.is_error)
    return Member("constructor_declaration", name, header, (), declaration, body.start_byte)
