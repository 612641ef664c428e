"""The checks of the JDK, Guava, Commons Lang and Spring: what each throws, and when."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from hierarchynet.analysis.logic import any_of, compare, negate
from hierarchynet.analysis.values import NULL, Call, Constant, Field, Value

_Condition = Callable[[Sequence[Value], int], Value]  # takes the arguments and the moment
_ZERO = Constant("0", type="int")
_NULL, _ARGUMENT = "NullPointerException", "IllegalArgumentException"
_STATE, _INDEX = "IllegalStateException", "IndexOutOfBoundsException"


class Precondition(NamedTuple):
    """Any further argument is the message. Its result, if it has one, is its first argument."""

    failures: tuple[tuple[str, _Condition], ...]
    arity: int = 1


def _is_null(arguments: Sequence[Value], _: int) -> Value:
    return compare(arguments[0], "==", NULL, arguments[0].span)


def _is_false(arguments: Sequence[Value], _: int) -> Value:
    return negate(arguments[0])


def _is_empty(arguments: Sequence[Value], moment: int) -> Value:
    value = arguments[0]
    if value.type.endswith("[]"):
        return compare(Field(value, "length", span=value.span, type="int"), "==", _ZERO, value.span)
    moment = 0 if value.type == "String" else moment
    return Call(value, "isEmpty", (), moment, span=value.span, type="boolean")


def _is_blank(arguments: Sequence[Value], moment: int) -> Value:
    value = arguments[0]
    moment = 0 if value.type == "String" else moment
    return Call(value, "isBlank", (), moment, span=value.span, type="boolean")


def _or_null(condition: _Condition) -> _Condition:
    return lambda *given: any_of((_is_null(*given), condition(*given)))


def _is_beyond(relation: str) -> _Condition:
    def condition(arguments: Sequence[Value], _: int) -> Value:
        index, size = arguments[:2]
        bounds = (compare(index, "<", _ZERO, index.span), compare(index, relation, size, size.span))
        return any_of(bounds)

    return condition


def _one(exception: str, condition: _Condition, arity: int = 1) -> Precondition:
    return Precondition(((exception, condition),), arity)


_LIBRARIES = {
    "java.util.Objects": {
        "requireNonNull": _one(_NULL, _is_null),
        "checkIndex": _one(_INDEX, _is_beyond(">="), 2),
    },
    "com.google.common.base.Preconditions": {
        "checkNotNull": _one(_NULL, _is_null),
        "checkArgument": _one(_ARGUMENT, _is_false),
        "checkState": _one(_STATE, _is_false),
        "checkElementIndex": _one(_INDEX, _is_beyond(">="), 2),  # a size is never negative
        "checkPositionIndex": _one(_INDEX, _is_beyond(">"), 2),
    },
    "org.apache.commons.lang3.Validate": {
        "notNull": _one(_NULL, _is_null),
        "isTrue": _one(_ARGUMENT, _is_false),
        "validState": _one(_STATE, _is_false),
        "notEmpty": Precondition(((_NULL, _is_null), (_ARGUMENT, _is_empty))),
        "notBlank": Precondition(((_NULL, _is_null), (_ARGUMENT, _is_blank))),
    },
    "org.apache.commons.lang.Validate": {
        "notNull": _one(_ARGUMENT, _is_null),
        "isTrue": _one(_ARGUMENT, _is_false),
        "notEmpty": _one(_ARGUMENT, _or_null(_is_empty)),
    },
    "org.springframework.util.Assert": {
        "notNull": _one(_ARGUMENT, _is_null),
        "isTrue": _one(_ARGUMENT, _is_false),
        "state": _one(_STATE, _is_false),
        "notEmpty": _one(_ARGUMENT, _or_null(_is_empty)),
        "hasLength": _one(_ARGUMENT, _or_null(_is_empty)),
        "hasText": _one(_ARGUMENT, _or_null(_is_blank)),
    },
}
NAMES = frozenset(name for methods in _LIBRARIES.values() for name in methods)


def precondition_of(owner: str, name: str, imports: Mapping[str, list[str]]) -> Precondition | None:
    """Projects have their own `Validate` and `Assert`, so the imports must show which it is."""
    if not owner:
        classes = imports.get(name) or imports.get("*", [])
    elif "." in owner:
        classes = [owner]
    else:
        classes = [f"{package}.{owner}" for package in imports.get(owner) or imports.get("*", [])]
    if not imports and owner in ("", "Objects"):  # a member that stands outside any file
        classes = ["java.util.Objects"]
    found = (_LIBRARIES[each].get(name) for each in classes if each in _LIBRARIES)
    return next(filter(None, found), None)
