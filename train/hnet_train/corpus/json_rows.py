"""Reads one row of JSON Lines. `place` says where it is, for messages."""

import json

from hierarchynet.errors import HierarchyNetError


def parsed_line(line: str, place: str) -> object:
    try:
        return json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        cause = str(error)
        if isinstance(error, json.JSONDecodeError):
            cause = f"{error.msg}, column {error.colno}"
        raise HierarchyNetError(f"{place}: not one JSON object: {cause}") from error


def field_text(value: object, key: str, place: str) -> str:
    """A list of tokens is joined by spaces."""
    tokens = value if isinstance(value, list) else [value]
    if not all(isinstance(token, str) for token in tokens):
        raise HierarchyNetError(f"{place}: {key!r} must be a string or a list of strings")
    return " ".join(map(str, tokens))
