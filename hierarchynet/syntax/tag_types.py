"""Finds the type of what a tag describes."""

from tree_sitter import Node

from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.statements import statements_of


def parameters_of(member: Member) -> list[Node]:
    lists = (part for part in member.header if part.type == "formal_parameters")
    return [each for part in lists for each in statements_of(part)]


def declared_type(member: Member, tag: Tag) -> str:
    """Empty where no type alone says what it is, as for `int a[]` and `int... a`."""
    if tag.kind == "return":
        return "" if any(p.type == "dimensions" for p in member.header) else member.return_type
    lists = (part for part in member.header if part.start_byte <= tag.start < part.end_byte)
    name = next((part.descendant_for_byte_range(tag.start, tag.end) for part in lists), None)
    declaration = name.parent if name else None
    if declaration is None or declaration.end_byte != tag.end:
        return ""
    return text_of(declaration.child_by_field_name("type"))
