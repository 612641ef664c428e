"""Finds all that can have tags: members, and types with their parameters and components."""

from tree_sitter import Node, Query, Tree

from hierarchynet.syntax.members import MEMBERS, TYPES, Member, member_at, members_of
from hierarchynet.syntax.parsing import COMMENTS, LANGUAGE, find_all, nodes_around

_QUERY = Query(LANGUAGE, "".join(f"({kind}) @found " for kind in {*TYPES, *MEMBERS, "ERROR"}))
_CONSTRUCTOR_PARTS = frozenset({"modifiers", "type_parameters", "identifier", "formal_parameters"})


def declarations(tree: Tree) -> list[Member]:
    """Returns a file's members and the headers of its types, in source order."""
    nodes = find_all(_QUERY, tree.root_node)
    found = [member for node in nodes for member in members_of(node)]
    found += filter(None, (_header_of(node) for node in nodes if node.type in TYPES))
    return sorted(found, key=lambda member: member.start)


def declaration_at(tree: Tree, offset: int) -> Member | None:
    """Returns the type whose header holds the byte at `offset`, or else the innermost member."""
    for node in nodes_around(tree.root_node, offset, offset):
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
