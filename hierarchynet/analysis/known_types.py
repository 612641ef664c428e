"""Tells what kind of value an expression has, where literals and the parameters' types show it."""

import re
from enum import Enum

from tree_sitter import Node

from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.statements import statements_of, unwrapped
from hierarchynet.syntax.tag_types import parameters_of

_ARITHMETIC = frozenset("+ - * / % & | ^ ~ << >> >>>".split())
_INTEGER_LIMIT = re.compile(r"(?:Byte|Short|Character|Integer|Long)\.M(?:AX|IN)_VALUE")


class Kind(Enum):
    """Each value matches the types of that kind."""

    INTEGER = r"byte|short|char|int|long|Byte|Short|Character|Integer|Long"
    FLOAT = r"float|double|Float|Double"
    STRING = r"String"
    ARRAY = r".*\]"
    # Without type arguments, a `Map` or a `Set` may well be the project's own.
    CONTAINER = (
        r"CharSequence|StringBu(?:ilder|ffer)"
        r"|(?:Array|Linked|Hash|LinkedHash|Tree|Sorted)?(?:Collection|List|Set|Map|Queue|Deque)<.*>"
    )


class KnownTypes:
    def __init__(self, member: Member) -> None:
        self._kinds = dict(map(_declared, parameters_of(member)))

    def of_parameter(self, name: str) -> Kind | None:
        return self._kinds.get(name)

    def kind_of(self, expression: Node) -> Kind | None:
        """None for all that is not known, such as a field. `expression` must be short."""
        node = unwrapped(expression)
        code = text_of(node)
        if node.type == "identifier":
            return self._kinds.get(code)
        if node.type.endswith(("integer_literal", "character_literal")):
            return Kind.INTEGER
        if _INTEGER_LIMIT.fullmatch(code) or self.measured_by(code):
            return Kind.INTEGER
        if text_of(node.child_by_field_name("operator")) in _ARITHMETIC:
            are_integers = all(self.kind_of(part) is Kind.INTEGER for part in statements_of(node))
            return Kind.INTEGER if are_integers else None
        return None

    def measured_by(self, code: str) -> str | None:
        """The parameter whose elements or characters that code counts."""
        name, _, measure = code.partition(".")
        kind = self._kinds.get(name)
        if kind is Kind.ARRAY:
            return name if measure == "length" else None
        has_size = kind in (Kind.STRING, Kind.CONTAINER)
        return name if has_size and measure in ("length()", "size()") else None


def _declared(parameter: Node) -> tuple[str, Kind | None]:
    if parameter.type == "spread_parameter":
        return text_of(parameter.children[-1]), Kind.ARRAY
    name, *parts = (
        text_of(parameter.child_by_field_name(f)) for f in ("name", "type", "dimensions")
    )
    declared = re.sub(r"^java\.(?:lang|util)\.|\s", "", "".join(parts))
    return name, next((kind for kind in Kind if re.fullmatch(kind.value, declared)), None)
