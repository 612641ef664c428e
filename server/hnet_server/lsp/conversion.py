"""Converts between the protocol's UTF-16 positions and byte offsets."""

from lsprotocol import types

from hierarchynet.java.document import Document, decode, encode
from hnet_server.ide.problems import Problem


def to_offset(document: Document, position: types.Position) -> int:
    """A position past the end of its line means the line's end."""
    start, end = document.line_range(position.line)
    before = _utf16(document.source[start:end])[: 2 * position.character]
    offset = min(start + len(encode(before.decode("utf-16-le", "surrogatepass"))), end)
    while offset < end and document.source[offset] & 0xC0 == 0x80:
        offset += 1  # the position was inside a surrogate pair
    return offset


def to_position(document: Document, offset: int) -> types.Position:
    line, column = document.point(offset)
    return types.Position(line, len(_utf16(document.source[offset - column : offset])) // 2)


def to_range(document: Document, start: int, end: int) -> types.Range:
    return types.Range(to_position(document, start), to_position(document, end))


def to_diagnostic(document: Document, problem: Problem) -> types.Diagnostic:
    levels = types.DiagnosticSeverity
    return types.Diagnostic(
        to_range(document, problem.start, problem.end),
        problem.message,
        severity=levels.Warning if problem.is_false else levels.Information,
        code=problem.code,
        source="hierarchynet",
    )


def apply_change(document: Document, change: types.TextDocumentContentChangeEvent) -> Document:
    if isinstance(change, types.TextDocumentContentChangeWholeDocument):
        return Document(encode(change.text))
    start, end = sorted(
        to_offset(document, each) for each in (change.range.start, change.range.end)
    )
    return document.replaced(start, end, encode(change.text))


def _utf16(source: bytes) -> bytes:
    return decode(source).encode("utf-16-le", "surrogatepass")
