"""Spells a value as Java, in the names that a member's caller knows."""

from collections.abc import Container

from hierarchynet.analysis.values import (
    THIS,
    And,
    Call,
    Cast,
    Comparison,
    Constant,
    Field,
    InstanceOf,
    Item,
    NamedConstant,
    Not,
    Operation,
    Or,
    Parameter,
    This,
    TypeName,
    Value,
)

_LOOSE = (Operation, Cast, Comparison, InstanceOf, Not, And, Or)


class Unsayable(Exception):
    """No short wording is certainly true."""


def code_of(value: Value, parameters: Container[str]) -> str:
    """Raises Unsayable for a value that no expression gives, such as a loop's element."""

    def code(part: Value) -> str:
        return code_of(part, parameters)

    def tight(part: Value) -> str:
        return f"({code(part)})" if isinstance(part, _LOOSE) else code(part)

    match value:
        case Constant(name) | Parameter(name) | TypeName(name):
            return name
        case This(is_super):
            return "super" if is_super else "this"
        case NamedConstant(owner, name):
            return f"{owner}.{name}" if owner else name
        case Field(owner, name):
            return name if owner == THIS and name not in parameters else f"{tight(owner)}.{name}"
        case Item(array, index):
            return f"{tight(array)}[{code(index)}]"
        case Call(receiver, name, arguments):
            prefix = "" if receiver == THIS else tight(receiver) + "."
            return f"{prefix}{name}({', '.join(map(code, arguments))})"
        case Operation(operator, (operand,)):
            return operator + tight(operand)
        case Operation(operator, operands):
            return f" {operator.replace('concat', '+')} ".join(map(tight, operands))
        case Cast(to, operand):
            return f"({to}) {tight(operand)}"
        case Comparison(left, relation, right):
            sides = (code(e) if _is_arithmetic(e) else tight(e) for e in (left, right))
            return f" {relation} ".join(sides)
        case Not(Comparison(left, "==", right)):
            return f"{tight(left)} != {tight(right)}"
        case Not(operand):
            return "!" + tight(operand)
    raise Unsayable


def _is_arithmetic(value: Value) -> bool:
    return isinstance(value, Operation) and value.operator in ("+", "-", "*", "/", "%")
