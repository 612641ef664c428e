"""Tells which methods inherit their comments."""

import re

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.overrides import Overridden
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of

_OBJECT_METHOD = re.compile("toString|hashCode|clone|finalize|equals")
_SUPERTYPES = frozenset({"superclass", "super_interfaces", "extends_interfaces"})
_NOTHING = Overridden((), is_complete=True)


def overrides(document: ProjectDocument, declaration: Declaration) -> bool:
    """By `@Override`, which a record's accessor can also have with nothing above it, or in fact."""
    if "@Override" in declaration.modifiers and not _is_record_accessor(declaration):
        return True
    found = _overridden(document, declaration)
    return bool(found.methods) or ("@Override" in declaration.modifiers and not found.is_complete)


def has_contract(document: ProjectDocument, declaration: Declaration) -> bool:
    """Whether it overrides a method that is known to be documented, other than one of `Object`."""
    return any(
        not method.owner.is_object and (method.owner.path is None or method.symbol.comments.doc)
        for method in _overridden(document, declaration).methods
    )


def _overridden(document: ProjectDocument, member: Declaration) -> Overridden:
    """Most methods can be ruled out with no look at the project."""
    if not isinstance(member, Member) or member.is_constructor:
        return _NOTHING
    body = member.first_node.parent
    if member.modifiers & {"static", "private"} or body is None or body.parent is None:
        return _NOTHING
    is_named = body.parent.type in ("class_declaration", "interface_declaration")
    stands_alone = is_named and _SUPERTYPES.isdisjoint(part.type for part in body.parent.children)
    if stands_alone and not _OBJECT_METHOD.fullmatch(member.name):
        return _NOTHING
    return document.overridden(member)


def _is_record_accessor(member: Declaration) -> bool:
    body = member.first_node.parent
    components = body and body.parent and body.parent.child_by_field_name("parameters")
    names = (c.child_by_field_name("name") for c in components.children) if components else ()
    return not member.param_tags and member.name in map(text_of, names)
