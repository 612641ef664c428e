"""Decides which declarations get a comment."""

import re
from collections.abc import Set

from tree_sitter import Node

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.inheritance import overrides
from hierarchynet.syntax.declarations import (
    TYPES,
    Declaration,
    EnumConstant,
    ModuleDeclaration,
    PackageDeclaration,
)
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.misreads import is_misread
from hierarchynet.syntax.parsing import ancestors, code_below

_LEVELS = ("public", "protected", "package", "private")
_BLANKS = re.compile(rb"[ \t\f]*")
_IMPLICITLY_PUBLIC = frozenset({"interface_body", "annotation_type_body"})
_LOCAL_SCOPES = frozenset(
    "block constructor_body switch_block object_creation_expression enum_constant".split()
)


def declaration_near(document: ProjectDocument, offset: int) -> Declaration | None:
    """The cursor may also be in the doc comment, in the indentation, or just past the end."""
    blanks = _BLANKS.match(document.source, offset)
    offsets = (blanks.end() if blanks else offset, max(offset - 1, 0))
    found = (_documented_at(document, o) or document.declaration_at(o) for o in offsets)
    return next(filter(None, found), None)


def is_documented(member: Declaration) -> bool:
    return bool(member.comment_nodes)


def needs_comment(document: ProjectDocument, member: Declaration) -> bool:
    return not (is_documented(member) or is_misread(document, member))


def is_own_api(document: ProjectDocument, member: Declaration, visibility: str) -> bool:
    """Whether it is at least that visible, and inherits no comment."""
    return is_visible(member, visibility) and not overrides(document, member)


def is_visible(member: Declaration, visibility: str) -> bool:
    """Nothing in an anonymous class is, and none is more visible than a nested type around it."""
    allowed = _LEVELS[: _LEVELS.index(visibility) + 1]
    if _visibility(member) not in allowed:
        return False
    body = member.first_node.parent
    is_named = body is None or body.parent is None or body.parent.type in TYPES | {"enum_body"}
    return is_named and all(_visibility_within(node) in allowed for node in ancestors(body))


def _visibility(member: Declaration) -> str:
    if isinstance(member, EnumConstant | PackageDeclaration | ModuleDeclaration):
        return "public"
    body = member.first_node.parent
    in_enum = body is not None and body.type == "enum_body_declarations"
    if in_enum and isinstance(member, Member) and member.is_constructor:
        return "private"
    return _declared_visibility(member.modifiers, body)


def _visibility_within(node: Node) -> str:
    """The most that anything inside the node can have."""
    if node.type in _LOCAL_SCOPES:
        return "private"
    if node.type not in TYPES or node.parent is None or node.parent.type == "program":
        return "public"  # a file's own type is taken even if only its package sees it
    lists = (part for part in node.children if part.type == "modifiers")
    return _declared_visibility(
        {word.type for part in lists for word in part.children}, node.parent
    )


def _declared_visibility(modifiers: Set[str], body: Node | None) -> str:
    default = "public" if body and body.type in _IMPLICITLY_PUBLIC else "package"
    return next((level for level in _LEVELS if level in modifiers), default)


def _documented_at(document: ProjectDocument, offset: int) -> Declaration | None:
    """Returns the declaration whose doc comment holds the byte at `offset`."""
    node = code_below(document.tree.root_node, offset)
    member = document.declaration_at(node.start_byte) if node else None
    nodes = member.comment_nodes if member else []
    return member if any(each.start_byte <= offset < each.end_byte for each in nodes) else None
