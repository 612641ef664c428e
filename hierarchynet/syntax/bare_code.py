"""Reads Java's tokens without the grammar, for the places where the grammar fails."""

import re
from collections.abc import Iterator

NAME = rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"

_COMMENT_OR_LITERAL = re.compile(
    rb"""(?sx) //[^\r\n]*+ | /\*.*?(?:\*/|\Z) | "{3}(?:[^\\]|\\.)*?(?:"{3}|\Z)
    | "(?:[^"\\\r\n]|\\.)*+"? | '(?:[^'\\\r\n]|\\.){0,16}+'?"""
)
_SPACE = re.compile(rb"\s*+")
_PARENTHESIS = re.compile(rb"[()]")
# A name and its parenthesis, after a type or a modifier.
_HEADER_START = re.compile(
    rb"((?<![\w$\x80-\xff])%s|(?<!-)>|\])\s*+(?=(%s)\s*+(\())" % (NAME, NAME)
)
_HEADER_END = re.compile(rb"\s*+(?:\{|throws\b)")
_NO_TYPES = frozenset(b"new else do record".split())
_NO_NAMES = frozenset(b"if for while switch catch try synchronized".split())


def bare_code(source: bytes) -> bytes:
    """Turns comments into spaces, and strings and characters into zeros, byte for byte."""
    return _COMMENT_OR_LITERAL.sub(
        lambda text: (b" " if text[0].startswith(b"/") else b"0") * len(text[0]), source
    )


def after_space(code: bytes, position: int) -> int:
    space = _SPACE.match(code, position)
    assert space is not None
    return space.end()


def closing_parentheses(code: bytes) -> dict[int, int]:
    """Maps the offset of each `(` that is closed to the offset just past its `)`."""
    closings, open_ones = {}, []
    for parenthesis in _PARENTHESIS.finditer(code):
        if parenthesis[0] == b"(":
            open_ones.append(parenthesis.start())
        elif open_ones:
            closings[open_ones.pop()] = parenthesis.end()
    return closings


def header_names(source: bytes) -> Iterator[int]:
    """Yields the offset of each name that is written like that of a member with a body."""
    # The parser reads on in a comment that is never closed.
    closed, closing, rest = source.rpartition(b"*/")
    code = bare_code(closed + closing + rest.replace(b"/*", b"  "))
    closings = closing_parentheses(code)
    for header in _HEADER_START.finditer(code):
        if header[1] not in _NO_TYPES and header[2] not in _NO_NAMES:
            end = closings.get(header.start(3))
            if end and _HEADER_END.match(code, end):
                yield header.start(2)
