"""Checks one setting from a recipe or a bundle's manifest against its default's type."""

import math
from typing import Any, TypeVar

T = TypeVar("T")

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "a string"}
# Far above any network that could be trained. They keep a wrong digit from taking all memory.
_MOST = {
    **{f"model.{part}_layers": 100 for part in ("encoder", "tree", "graph", "decoder")},
    **{f"model.{name}": 8192 for name in ("width", "kind_width", "max_nodes", "max_line_pieces")},
    "model.feed_forward_width": 32_768,
    "model.member_notes": 100,
}


def checked(name: str, value: Any, default: T) -> T:
    """Returns the value, as a float if the default is one. `name` is like `model.width`."""
    kind: Any = type(default)
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise ValueError(f"{name} must be {_KINDS[kind]}, not {value!r}")
    if kind is str:
        return value
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be finite and not negative, not {value}")
    if value > _MOST.get(name, value):
        raise ValueError(f"{name} must be at most {_MOST[name]}, not {value}")
    return kind(value)
