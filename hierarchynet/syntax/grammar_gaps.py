"""Respells valid Java that tree-sitter-java 0.23 cannot parse. Every offset stays as it is."""

import re
from collections.abc import Iterator

from hierarchynet.syntax.bare_code import NAME, after_space, bare_code, closing_parentheses

Span = tuple[int, int]

_QUALIFIED = rb"%s(?:\s*+\.\s*+%s)*+" % (NAME, NAME)
_ANNOTATION_NAME = re.compile(rb"@\s*+%s\s*+" % _QUALIFIED)
_IMPORTED_MODULE = re.compile(rb"import\s++(module)\s++(?=%s)" % NAME)
_END_OF_FILE_MARK = re.compile(rb"(\x1a)\s*+\Z")
# A call of another constructor that has a statement before it.
_LATE_CALL = re.compile(
    rb"[;}]\s*+(?:%s\s*+\.\s*+)*+(<[^;{}()]{0,200}>)?\s*+(super|this)\s*+\(" % NAME
)
_ESCAPE = re.compile(rb"\\u++([0-9a-fA-F]{4})")
_CURRENCY_SIGN = re.compile(rb"\xc2[\xa2-\xa5]|\xe2\x82[\xa0-\xbf]|\xef\xbf[\xa0\xa1\xa5\xa6]")
_PATTERN_KEYWORD = re.compile(rb"(?:case|instanceof)(?<![\w$]case)(?![\w$])")
_PATTERN_TOKEN = re.compile(rb"\s*+(%s|[(),<>\[\]?@])" % _QUALIFIED)
_ANNOTATION_TYPE = re.compile(rb"@\s*+interface\b")
_BRACE_OR_SEMICOLON = re.compile(rb"[{};=]|\bdefault\b")
_NOT_A_LINE_END = re.compile(rb"[^\r\n]")


def respelled(source: bytes) -> bytes:
    """Blanks what no tag depends on, and puts `_` into what has to pass for a name."""
    code, result = bare_code(source), bytearray(source)
    closings = closing_parentheses(code)
    late_calls = list(_LATE_CALL.finditer(code))
    blanks = [
        *_misplaced_annotations(code, closings),
        *_pattern_parts(code, closings),
        *_empty_declarations(code),
        *(found.span(1) for found in _IMPORTED_MODULE.finditer(code)),
        *(found.span(1) for found in _END_OF_FILE_MARK.finditer(code)),
        *(call.span(1) for call in late_calls if call[1]),
    ]
    names = [
        *(call.span(2) for call in late_calls),
        *(sign.span() for sign in _CURRENCY_SIGN.finditer(code)),
        *(e.span() for e in _ESCAPE.finditer(code) if f"_{chr(int(e[1], 16))}".isidentifier()),
    ]
    for start, end in names:
        result[start:end] = b"_" * (end - start)
    for start, end in blanks:
        result[start:end] = _NOT_A_LINE_END.sub(b" ", source[start:end])
    return bytes(result)


def _annotations_end(code: bytes, start: int, closings: dict[int, int]) -> int:
    """Where the annotations that follow each other from `start` end."""
    while name := _ANNOTATION_NAME.match(code, start):
        start = after_space(code, closings.get(name.end(), name.end()))
    return start


def _misplaced_annotations(code: bytes, closings: dict[int, int]) -> Iterator[Span]:
    """Those in `String @A ... names` and in `catch (A | @B C e)`."""
    end = 0
    while (start := code.find(b"@", end)) >= 0:
        end = max(_annotations_end(code, start, closings), start + 1)
        if code.startswith(b"...", end) or code[max(start - 200, 0) : start].rstrip()[-1:] == b"|":
            yield start, end


def _pattern_parts(code: bytes, closings: dict[int, int]) -> Iterator[Span]:
    """A pattern's modifiers, its records' qualifiers, and all but the first of a `case`."""
    position = 0
    while keyword := _PATTERN_KEYWORD.search(code, position):
        position, depth, comma, is_pattern, previous = keyword.end(), 0, 0, False, b""
        is_case = keyword[0] == b"case"
        while (token := _PATTERN_TOKEN.match(code, position)) and token[1] != b"when":
            text, start = token[1], token.start(1)
            depth += (text in b"(<") - (text in b")>")
            if depth < 0 or (not depth and (text == b"?" or (text == b"," and not is_case))):
                break
            position = token.end()
            if text == b"@":
                position = max(_annotations_end(code, start, closings), position)
                yield start, position
            elif text == b"final":
                yield start, position
            elif text == b"(" and b"." in previous:
                name_start = token.start() - len(previous)
                yield name_start, name_start + previous.rindex(b".") + 1
            elif text == b"," and not depth:
                comma = comma or start
            is_pattern |= text in (b"_", b"(")
            previous = text
        ends_label = code.startswith((b"->", b":", b"when"), after_space(code, position))
        if comma and is_pattern and ends_label:
            yield comma, position


def _empty_declarations(code: bytes) -> Iterator[Span]:
    """A `;` that ends nothing, in the body of an annotation type."""
    position = 0
    while keyword := _ANNOTATION_TYPE.search(code, position):
        depth, has_value, position = 0, False, keyword.end()
        for sign in _BRACE_OR_SEMICOLON.finditer(code, position):
            depth += (sign[0] == b"{") - (sign[0] == b"}")
            if depth == 1 and sign[0] == b";":
                if not has_value and after_space(code, position) == sign.start():
                    yield sign.span()
                has_value = False
            has_value |= depth == 1 and sign[0] in (b"=", b"default")
            position = sign.end()
            if depth <= 0:
                break
