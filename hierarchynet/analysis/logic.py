"""Builds conditions and choices in their simplest form, without changing what they mean."""

import operator
from collections.abc import Iterable
from typing import cast

from hierarchynet.analysis.java_types import INTEGERS
from hierarchynet.analysis.values import (
    FALSE,
    NULL,
    TRUE,
    And,
    Call,
    Choice,
    Comparison,
    Constant,
    Lambda,
    NamedConstant,
    New,
    Not,
    Operation,
    Or,
    Relation,
    Span,
    This,
    TypeName,
    Value,
    bounded,
)

OPPOSITE: dict[str, Relation] = {"<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED: dict[str, Relation] = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_RELATIONS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_RELATIONS["=="] = operator.eq
_FACTORY_OWNERS = frozenset("Arrays Collections List Map Optional Set".split())
_FACTORIES = ("asList", "copyOf", "empty", "of", "singleton", "unmodifiable")
_MAX_SIMPLIFIED = 12  # operands, each of which is compared with all others


def negate(condition: Value) -> Value:
    span = condition.span
    match condition:
        case Not():
            return condition.operand
        case Comparison(left, relation, right):
            if relation != "==" and left.type in INTEGERS and right.type in INTEGERS:
                return Comparison(left, OPPOSITE[relation], right, span=span, type="boolean")
        case And():
            return Or(tuple(map(negate, condition.operands)), span=span, type="boolean")
        case Or():
            return And(tuple(map(negate, condition.operands)), span=span, type="boolean")
        case Constant():
            return FALSE if condition == TRUE else TRUE
    return Not(condition, span=span, type="boolean")


def conjuncts(condition: Value) -> tuple[Value, ...]:
    if isinstance(condition, And):
        return condition.operands
    return () if condition == TRUE else (condition,)


def disjuncts(condition: Value) -> tuple[Value, ...]:
    if isinstance(condition, Or):
        return condition.operands
    return () if condition == FALSE else (condition,)


def all_of(conditions: Iterable[Value]) -> Value:
    return _joined(conditions, And, Or, TRUE, FALSE)


def any_of(conditions: Iterable[Value]) -> Value:
    return _joined(conditions, Or, And, FALSE, TRUE)


def _joined(
    conditions: Iterable[Value],
    joint: type[And | Or],
    dual: type[And | Or],
    neutral: Value,
    decisive: Value,
) -> Value:
    operands: list[Value] = []
    for each in conditions:
        if isinstance(each, joint):
            operands += each.operands
        elif not isinstance(each, Constant):
            operands.append(each)
        elif each == decisive:
            return decisive
    if 1 < len(operands) <= _MAX_SIMPLIFIED:
        for index in reversed(range(len(operands))):
            each, others = operands[index], operands[:index] + operands[index + 1 :]
            parts = each.operands if isinstance(each, dual) else (each,)
            if each in others or any(part in others for part in parts):
                del operands[index]  # `a || a && b` is `a`
                continue
            kept = [part for part in parts if not _is_opposed(part, others, joint)]
            if not kept:
                return decisive
            if len(kept) < len(parts):  # `a || !a && b` is `a || b`
                rest = kept[0] if len(kept) == 1 else dual(tuple(kept), type="boolean")
                operands[index : index + 1] = rest.operands if isinstance(rest, joint) else [rest]
    if len(operands) < 2:
        return operands[0] if operands else neutral
    return joint(tuple(operands), span=operands[0].span, type="boolean")


def _is_opposed(part: Value, others: list[Value], joint: type[And | Or]) -> bool:
    opposite = negate(part)
    if isinstance(opposite, joint):
        return all(each in others for each in opposite.operands)
    return opposite in others


def without_implied(condition: Value) -> Value:
    """`a != 1 && a == 2`, as a chain of `else if` gives, is `a == 2`."""
    tests = conjuncts(condition)
    fixed = [each for each in tests if _equated(each) is not None]

    def is_implied(test: Value) -> bool:
        if not isinstance(test, Not) or (excluded := _equated(test.operand)) is None:
            return False
        subject = test.operand.parts[0]
        return any(each.parts[0] == subject and _equated(each) != excluded for each in fixed)

    return all_of(each for each in tests if not is_implied(each)) if fixed else condition


def _equated(test: Value) -> int | None:
    """The number that it says an integer is."""
    if isinstance(test, Comparison) and test.relation == "==" and test.left.type in INTEGERS:
        return integer_of(test.right)
    return None


def choose(condition: Value, then: Value, otherwise: Value) -> Value:
    if condition == TRUE or then == otherwise:
        return then
    if condition == FALSE:
        return otherwise
    if then.type == otherwise.type == "boolean":
        if otherwise in (TRUE, FALSE) and then not in (TRUE, FALSE):
            condition, then, otherwise = negate(condition), otherwise, then
        if then == TRUE:
            return bounded(any_of((condition, otherwise)))
        if then == FALSE:
            return bounded(all_of((negate(condition), otherwise)))
    types = {then.type, otherwise.type} - {"null", *([""] if NULL in (then, otherwise) else [])}
    shared = types.pop() if len(types) == 1 else ""
    return bounded(Choice(condition, then, otherwise, span=then.span, type=shared))


def compare(left: Value, relation: str, right: Value, span: Span = (0, 0)) -> Value:
    if relation == "!=":
        return negate(compare(left, "==", right, span))
    if _fixedness(left) > _fixedness(right):
        left, relation, right = right, MIRRORED.get(relation, relation), left
    if isinstance(right, Constant):
        if right == NULL and (left == NULL or is_never_null(left)):
            return TRUE if left == NULL else FALSE
        if right in (TRUE, FALSE) and left.type == "boolean":
            return left if right == TRUE else negate(left)
        if (ours := integer_of(left)) is not None and (theirs := integer_of(right)) is not None:
            return TRUE if _RELATIONS[relation](ours, theirs) else FALSE
        if isinstance(left, Choice):
            then, otherwise = (compare(e, relation, right, span) for e in left.parts[1:])
            if isinstance(then, Constant) or isinstance(otherwise, Constant):
                return choose(left.condition, then, otherwise)
    return Comparison(left, cast(Relation, relation), right, span=span, type="boolean")


def is_never_null(value: Value) -> bool:
    if isinstance(value, Call):
        is_static = isinstance(value.receiver, TypeName) and value.receiver.name in _FACTORY_OWNERS
        is_text = value.receiver.type == value.type == "String"
        return is_text or (is_static and value.name.startswith(_FACTORIES))
    return isinstance(value, New | This | Lambda | Operation | Constant) and value != NULL


def integer_of(value: Value) -> int | None:
    """That of a decimal literal."""
    if isinstance(value, Constant) and value.type in INTEGERS:
        text = value.text.rstrip("lL").replace("_", "")
        digits = text.removeprefix("-")
        if digits.isdecimal() and len(digits) < 20 and (digits == "0" or digits[0] != "0"):
            return int(text)
    return None


def _fixedness(value: Value) -> int:
    return 2 if isinstance(value, Constant) else isinstance(value, NamedConstant)
