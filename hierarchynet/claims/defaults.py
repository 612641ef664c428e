"""Finds a stated default that is not the field's first value."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from hierarchynet.claims.model import Contradiction, Rewrite
from hierarchynet.claims.passages import Passage
from hierarchynet.claims.samples import literal_number
from hierarchynet.javadoc.layout import Layout
from hierarchynet.syntax.declarations import FIELDS, Declaration, FieldDeclaration
from hierarchynet.syntax.parsing import text_of

# A number that a unit follows may be in other units than the field.
_DEFAULT = re.compile(
    r"(?i)(?:^|(?<=[.,;] )|(?<=[(>]))(?:the )?default(?:s to| value is| is| value:|:) "
    r"(?P<value>true|false|-?\d+(?:\.\d+)?)(?=\.(?!\d)|\)|$| ?<)"
)
_OWN_ASSIGNMENTS = 2  # in the declaration and in a setter
_SETTER = re.compile(r"\{\s*(?:this\.)?([\w$]+)\s*=\s*([\w$]+);\s*(?:return this;\s*)?\}")


def wrong_default(declaration: Declaration, layout: Layout) -> Iterator[Contradiction]:
    """On a field, or on its plain setter, if nothing else in the type assigns to it."""
    owner = declaration.first_node.parent
    name = declaration.name
    if not isinstance(declaration, FieldDeclaration):
        setter = _SETTER.fullmatch(text_of(declaration.body[0])) if declaration.body else None
        if setter is None or not name.startswith(("set", "with")):
            return
        name = setter[1]
    elif len(declaration.body) > 1:
        return
    passage = Passage(layout, 0, len(layout.bare))
    claims = list(_DEFAULT.finditer(passage.text))
    if owner is None or len(claims) != 1 or (value := _first_value(owner, name)) is None:
        return
    if len(re.findall(rf"\b{re.escape(name)}\s*=(?!=)", text_of(owner))) > _OWN_ASSIGNMENTS:
        return
    literal = text_of(_first_value(owner, text_of(value)) or value)
    said, actual = _meaning(claims[0]["value"].lower()), _meaning(literal)
    is_marker = actual in (0, -1) and isinstance(actual, float)  # "not set", resolved later
    if type(said) is type(actual) and said != actual and not is_marker:
        place = passage.range_of(*claims[0].span("value"))
        yield Contradiction(
            place,
            f"The default is given as {claims[0]['value']}, but `{name}` starts as {literal}.",
            value.byte_range,
            "This is its first value.",
            Rewrite(place, f"`{literal}`"),
        )


def _meaning(literal: str) -> str | float | None:
    return literal if literal in ("true", "false") else literal_number(literal)


def _first_value(owner: Node, name: str) -> Node | None:
    fields = (node for node in owner.named_children if node.type in FIELDS)
    for declarator in (
        each for node in fields for each in node.children_by_field_name("declarator")
    ):
        if text_of(declarator.child_by_field_name("name")) == name:
            return declarator.child_by_field_name("value")
    return None
