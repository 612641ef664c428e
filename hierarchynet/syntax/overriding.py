"""Tells whether another body may stand in for a method's own."""

from hierarchynet.syntax.members import Member

_FIXED = frozenset({"static", "private", "final"})
_CLOSED_TYPES = frozenset({"record_declaration", "object_creation_expression", "enum_constant"})


def is_overridable(member: Member) -> bool:
    if member.is_constructor or member.modifiers & _FIXED:
        return False
    body = member.first_node.parent
    if body is None or (owner := body.parent) is None:
        return True
    modifiers = (part for part in owner.children if part.type == "modifiers")
    is_final = any(word.type == "final" for part in modifiers for word in part.children)
    return not is_final and owner.type not in _CLOSED_TYPES
