"""The one check of a setting's value, for editors, flags, recipes and manifests."""

import math
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "a string"}


class Rule(NamedTuple):
    wanted: str  # ends the sentence "it must be ..."
    holds: Callable[[Any], bool]


FINITE = Rule("finite and not negative", lambda value: 0 <= value < math.inf)


def of_type(kind: type) -> Rule:
    """Nothing is coerced, but a whole number is a number."""
    return Rule(
        _KINDS[kind], lambda value: type(value) is kind or (kind, type(value)) == (float, int)
    )


def at_least(least: float) -> Rule:
    return Rule(f"at least {least}", lambda value: value >= least)


def at_most(most: float) -> Rule:
    return Rule(f"at most {most}", lambda value: value <= most)


def number_between(least: float, most: float) -> Rule:
    wanted = f"a number from {least} to {most}"
    return Rule(wanted, lambda value: of_type(float).holds(value) and least <= value <= most)


def whole_number_in(numbers: range) -> Rule:
    wanted = f"a whole number from {numbers[0]} to {numbers[-1]}"
    return Rule(wanted, lambda value: of_type(int).holds(value) and value in numbers)


def one_of(choices: Sequence[str]) -> Rule:
    return Rule(f"one of {', '.join(choices)}", lambda value: value in choices)


def fault(value: object, *rules: Rule) -> str:
    """Gives "must be ..." for the first rule that `value` breaks; empty if it breaks none."""
    return next((f"must be {rule.wanted}" for rule in rules if not rule.holds(value)), "")


def require(name: str, value: object, *rules: Rule) -> None:
    """Raises ValueError. `name` is like `model.width`."""
    if found := fault(value, *rules):
        raise ValueError(f"{name} {found}")


def typed(name: str, value: object, kind: type, *rules: Rule) -> Any:
    """Returns a value that a file gives as a `kind`. Raises ValueError, which quotes the value."""
    if found := fault(value, of_type(kind), *[FINITE] * (kind in (int, float)), *rules):
        raise ValueError(f"{name} {found}, not {value!r}")
    return kind(value)


def nearest_key(key: str, keys: Iterable[str]) -> str | None:
    """What a user may have meant by a key that is no setting."""
    return next(iter(get_close_matches(key, list(keys), 1)), None)
