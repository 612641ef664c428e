"""The types of literals, and of what operators give."""

from tree_sitter import Node

from hierarchynet.project.java_types import UNKNOWN, Primitive, Type, qualified_name_of
from hierarchynet.project.subtyping import NUMBERS, unboxed
from hierarchynet.project.world import World
from hierarchynet.syntax.parsing import text_of

_PLAIN = {
    "true": Primitive.BOOLEAN,
    "false": Primitive.BOOLEAN,
    "character_literal": Primitive.CHAR,
    "null_literal": Primitive.NULL,
}
_INTEGERS = {f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary")}
_FRACTIONS = {f"{base}_floating_point_literal" for base in ("decimal", "hex")}
LITERALS = frozenset({*_PLAIN, *_INTEGERS, *_FRACTIONS, "string_literal"})
_TESTS = frozenset("== != < > <= >= && ||".split())


def literal_type(node: Node, world: World) -> Type:
    if node.type in _INTEGERS:
        return Primitive.LONG if text_of(node)[-1] in "lL" else Primitive.INT
    if node.type in _FRACTIONS:
        return Primitive.FLOAT if text_of(node)[-1] in "fF" else Primitive.DOUBLE
    return _PLAIN.get(node.type) or world.java_lang("String")


def promoted(*operands: Type) -> Type:
    numbers = [unboxed(each) for each in (*operands, Primitive.INT)]
    ranks = [NUMBERS.index(each) for each in numbers if each in NUMBERS]
    return NUMBERS[max(ranks)] if len(ranks) == len(numbers) else UNKNOWN


def binary_type(operator: str, left: Type, right: Type) -> Type:
    if operator in _TESTS:
        return Primitive.BOOLEAN
    for side in (left, right):
        if operator == "+" and qualified_name_of(side) == "java.lang.String":
            return side
        if operator in ("&", "|", "^") and unboxed(side) is Primitive.BOOLEAN:
            return Primitive.BOOLEAN
    return promoted(left) if operator in ("<<", ">>", ">>>") else promoted(left, right)


def conditional_type(one: Type, other: Type) -> Type:
    """An int beside a narrower number may be a constant that fits it, so that is unknown."""
    if one == other:
        return one
    for null, value in ((one, other), (other, one)):
        if null is Primitive.NULL and not isinstance(value, Primitive):
            return value
    wider = promoted(one, other)
    return UNKNOWN if wider is Primitive.INT else wider
