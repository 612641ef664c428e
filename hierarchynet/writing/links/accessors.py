"""Takes a field's words to its getter, its setter and the constructor that fills it."""

import re

from tree_sitter import Node

from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.scopes import Field
from hierarchynet.project.symbols import FieldKind
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.simple_bodies import accessed_field, stored_parameter
from hierarchynet.writing.links.fields import component_tag, value_of
from hierarchynet.writing.links.passages import whole_text
from hierarchynet.writing.links.uses import Uses, field_name

_SPECIAL_VALUE = re.compile(r"(?i)\b(?:null|negative|zero|empty|optional|0)\b|-\d")


def accessor_lines(document: ProjectDocument, member: Member, uses: Uses) -> dict[Part, str]:
    lines: dict[Part, str] = {}
    if accessed_field(member) and not stored_parameter(member):
        field = _field(document, uses.returned[0])
        if field and (value := value_of(field)):
            lines |= {SUMMARY: f"Returns {value.text}.", Tag("return"): value.text}
    elif member.kind == "compact_constructor_declaration":
        method = document.view.declared_method(member.first_node)
        for tag in member.param_tags:
            field = method.owner.fields.get(tag.name) if method else None
            if field and tag.name not in uses.reassigned:
                lines |= _incoming(member, tag, field, uses)
    elif member.is_constructor or stored_parameter(member) or re.match("set[A-Z]", member.name):
        for tag in member.param_tags:
            if field := _only_field(document, tag.name, uses):
                lines |= _incoming(member, tag, field, uses)
    return lines


def _incoming(member: Member, tag: Tag, field: Field, uses: Uses) -> dict[Part, str]:
    if member.is_constructor and (own := whole_text(component_tag(field))):
        return {tag: own} if tag.name == field.symbol.name else {}
    value = value_of(field, is_incoming=True)
    is_checked = tag.name in uses.otherwise_used or tag.name in uses.passed
    if value is None or (is_checked and _SPECIAL_VALUE.search(value.text)):
        return {}
    if not member.is_constructor and stored_parameter(member) and value.can_be_set:
        return {SUMMARY: f"Sets {value.text}.", tag: value.text}
    return {tag: value.text}


def _only_field(document: ProjectDocument, parameter: str, uses: Uses) -> Field | None:
    """The one field that gets the parameter unchanged, and gets nothing else."""
    match uses.stored.get(parameter):
        case [target] if parameter not in uses.reassigned and uses.writes[field_name(target)] == 1:
            return _field(document, target)
    return None


def _field(document: ProjectDocument, variable: Node) -> Field | None:
    """A constant's comment tells of one value, and not of what a method means by it."""
    field = document.view.field(variable)
    if field is None or field.symbol.kind is FieldKind.ENUM_CONSTANT:
        return None
    return None if {"static", "final"} <= field.symbol.modifiers else field
