"""Decides which members get a comment."""

import re
from collections.abc import Set

from tree_sitter import Node

from hierarchynet.java.document import Document
from hierarchynet.java.members import TYPES, Member
from hierarchynet.java.misreads import is_misread
from hierarchynet.java.parsing import ancestors, code_below, text_of

_LEVELS = ("public", "protected", "package", "private")
_BLANKS = re.compile(rb"[ \t\f]*")
_IMPLICITLY_PUBLIC = frozenset({"interface_body", "annotation_type_body"})
_LOCAL_SCOPES = frozenset(
    "block constructor_body switch_block object_creation_expression enum_constant".split()
)
_OBJECT_METHOD = re.compile(
    r"(toString|hashCode|clone|finalize)\(\s*\)"
    r"|equals\(\s*(final\s+|@[\w.]+\s+)*(java\.lang\.)?Object\s+\w+\s*\)"
)


def declaration_near(document: Document, offset: int) -> Member | None:
    """The cursor may also be in the doc comment, in the indentation, or just past the end."""
    blanks = _BLANKS.match(document.source, offset)
    offsets = (blanks.end() if blanks else offset, max(offset - 1, 0))
    found = (_documented_at(document, o) or document.declaration_at(o) for o in offsets)
    return next(filter(None, found), None)


def is_documented(member: Member) -> bool:
    return bool(member.comment_nodes)


def needs_comment(document: Document, member: Member) -> bool:
    """Whether a comment can be generated: a type's cannot."""
    return not (member.is_type or is_documented(member) or is_misread(document, member))


def is_own_api(member: Member, visibility: str = "protected") -> bool:
    """Whether a member of a named type is at least that visible, and does not plainly override.

    It is no more visible than any nested or local type around it.
    """
    body = member.first_node.parent
    is_named = body is None or body.parent is None or body.parent.type in TYPES | {"enum_body"}
    levels = (_visibility(member), *map(_visibility_within, ancestors(body)))
    is_visible = max(map(_LEVELS.index, levels)) <= _LEVELS.index(visibility)
    return is_named and is_visible and not overrides(member)


def overrides(member: Member) -> bool:
    """No supertypes are resolved, so it takes `@Override` or a signature of `Object`."""
    if member.is_constructor:
        return False
    parameters = (text_of(part) for part in member.header if part.type == "formal_parameters")
    signature = member.name + next(parameters, "")
    return "@Override" in member.modifiers or bool(_OBJECT_METHOD.match(signature))


def can_inherit(member: Member) -> bool:
    """A record's accessor can carry `@Override` with nothing above it."""
    body = member.first_node.parent
    components = body and body.parent and body.parent.child_by_field_name("parameters")
    names = (c.child_by_field_name("name") for c in components.children) if components else ()
    return overrides(member) and member.name not in map(text_of, names)


def _visibility(member: Member) -> str:
    body = member.first_node.parent
    is_enum_constructor = (
        member.is_constructor
        and not member.is_type
        and (body is not None and body.type == "enum_body_declarations")
    )
    return "private" if is_enum_constructor else _declared_visibility(member.modifiers, body)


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


def _documented_at(document: Document, offset: int) -> Member | None:
    """Returns the declaration whose doc comment holds the byte at `offset`."""
    node = code_below(document.tree.root_node, offset)
    member = document.declaration_at(node.start_byte) if node else None
    nodes = member.comment_nodes if member else []
    return member if any(each.start_byte <= offset < each.end_byte for each in nodes) else None
