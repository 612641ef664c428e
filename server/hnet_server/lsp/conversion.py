"""Converts between the protocol's UTF-16 positions and byte offsets, and URIs to paths."""

from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.document import decode, encode
from hnet_server.ide.reports import Problem

_SEVERITIES = {
    "warning": types.DiagnosticSeverity.Warning,
    "information": types.DiagnosticSeverity.Information,
    "hint": types.DiagnosticSeverity.Hint,
}


def to_offset(document: ProjectDocument, position: types.Position) -> int:
    """A position past the end of its line means the line's end."""
    start, end = document.line_range(position.line)
    before = _utf16(document.source[start:end])[: 2 * position.character]
    offset = min(start + len(_utf8(before)), end)
    while offset < end and document.source[offset] & 0xC0 == 0x80:
        offset += 1  # the position was inside a surrogate pair
    return offset


def to_position(document: ProjectDocument, offset: int) -> types.Position:
    line, column = document.point(offset)
    return types.Position(line, len(_utf16(document.source[offset - column : offset])) // 2)


def to_range(document: ProjectDocument, start: int, end: int) -> types.Range:
    return types.Range(to_position(document, start), to_position(document, end))


def to_diagnostic(uri: str, document: ProjectDocument, problem: Problem) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(
            types.Location(uri, to_range(document, each.start, each.end)), each.message
        )
        for each in problem.related
    ]
    return types.Diagnostic(
        to_range(document, problem.start, problem.end),
        problem.message,
        severity=_SEVERITIES[problem.severity],
        code=problem.code,
        source="hierarchynet",
        related_information=related or None,
    )


def apply_change(
    document: ProjectDocument, change: types.TextDocumentContentChangeEvent
) -> ProjectDocument:
    if isinstance(change, types.TextDocumentContentChangeWholeDocument):
        return ProjectDocument(encode(change.text), document.java_version, document.origin)
    # Whole lines are replaced, as an edit may split a surrogate pair or join two halves.
    first, last = sorted((change.range.start, change.range.end))
    head, tail = document.line_range(first.line), document.line_range(last.line)
    before = _utf16(document.source[slice(*head)])[: 2 * first.character]
    after = _utf16(document.source[slice(*tail)])[2 * last.character :]
    return document.replaced(head[0], tail[1], _utf8(before + _utf16(encode(change.text)) + after))


def typing_in(changes: Sequence[types.TextDocumentContentChangeEvent]) -> tuple[int, bool] | None:
    """The line, and whether it gains text. None unless they are one change within one line."""
    match changes:
        case [types.TextDocumentContentChangePartial(range=span, text=text)]:
            is_within = span.start.line == span.end.line and "\n" not in text
            return (span.start.line, bool(text)) if is_within else None
    return None


def path_of(uri: str) -> Path | None:
    """None for a buffer that is no file here, such as one on a drive outside Windows."""
    try:
        path = Path(to_fs_path(uri.replace("file://localhost/", "file:///")) or "")
    except ValueError:
        return None
    return path if path.is_absolute() and "\0" not in str(path) else None


def _utf16(source: bytes) -> bytes:
    return decode(source).encode("utf-16-le", "surrogatepass")


def _utf8(units: bytes) -> bytes:
    return encode(units.decode("utf-16-le", "surrogatepass"))
