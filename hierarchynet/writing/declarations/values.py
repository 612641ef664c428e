"""Decides which values a comment may repeat: short, readable ones that are no secret."""

import re

from tree_sitter import Node

from hierarchynet.syntax.parsing import text_of, unqualified
from hierarchynet.syntax.statements import RUNS_LATER, run_now
from hierarchynet.text.secrets import may_repeat_number, may_repeat_string

_LONGEST = 60
_LONGEST_NUMBER = 15
_UNREADABLE = re.compile(r"[^ -~]|[`{}\\]|\*/|[.?!] |  ")
_ESCAPES = {"\\n": "a line feed", "\\r": "a carriage return", "\\t": "a tab", "\\\\": "a backslash"}
_ARITHMETIC = re.compile(r"(?:0x[\da-fA-F]+|[\d_.\s()*/+<|~-]|(?<=[\d.])[eELlfFdD])+")
_NAME = re.compile(r"(?:\w+\.)*(?:[A-Z][A-Z\d_]+|class)")


def shown(value: Node | None, *names: str) -> str | None:
    """The value as a phrase. `names` are those of what holds it, which may mark it as secret."""
    if value is None or value.has_error or value.end_byte - value.start_byte > _LONGEST:
        return None
    text = text_of(value)
    if text in ("true", "false", "null"):
        return f"`{text}`"
    is_text = value.type in ("string_literal", "character_literal")
    if is_text and text[1:-1] in _ESCAPES:
        return _ESCAPES[text[1:-1]]
    if text == '""':
        return "the empty string"
    if _UNREADABLE.search(text):
        return None
    if is_text:
        return f"`{text}`" if may_repeat_string(text[1:-1], names) else None
    if not may_repeat_number(names):
        return None
    if _ARITHMETIC.fullmatch(text):
        return None if max(map(len, text.split())) > _LONGEST_NUMBER else f"`{text}`"
    return f"`{text}`" if _NAME.fullmatch(text) else None


def shown_expression(value: Node | None, *holders: str) -> str | None:
    """Code of one short line, if each literal in it can be shown."""
    if value is None or value.has_error or value.end_byte - value.start_byte > _LONGEST:
        return None
    text, parts = text_of(value), list(run_now(value))
    names = [*holders, *(text_of(each) for each in parts if each.type.endswith("identifier"))]
    literals = [each for each in parts if each.type.endswith("_literal")]
    is_plain = all(each.type not in RUNS_LATER and not each.is_extra for each in parts)
    is_telling = bool(literals) or any(map(constant_named, parts))
    texts = sum(each.type == "string_literal" for each in literals)
    may_be_login = texts > 1 or (texts and value.type == "object_creation_expression")
    if not is_plain or not is_telling or may_be_login or _UNREADABLE.search(text):
        return None
    return f"`{text}`" if all(shown(each, *names) for each in literals) else None


def constant_named(value: Node | None) -> str | None:
    """The simple name of the constant that a value is."""
    is_name = value is not None and value.type in ("identifier", "field_access")
    return unqualified(text_of(value)) if is_name and _NAME.fullmatch(text_of(value)) else None
