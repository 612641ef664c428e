"""What a check has found, in lines and columns, ready for any format."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from hierarchynet.syntax.document import Document, decode
from hnet_server.ide.reports import Code, Problem, Severity


class Span(NamedTuple):
    """Counts from 1, in characters. The end is just past the last one."""

    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def of(cls, document: Document, start: int, end: int) -> Self:
        return cls(*_place(document, start), *_place(document, end))


class Report(NamedTuple):
    path: Path
    span: Span
    code: Code
    severity: Severity
    message: str
    related: tuple[tuple[Span, str], ...]

    @classmethod
    def of(cls, path: Path, document: Document, problem: Problem) -> Self:
        span = Span.of(document, problem.start, problem.end)
        related = tuple((Span.of(document, r.start, r.end), r.message) for r in problem.related)
        return cls(path, span, problem.code, problem.severity, problem.message, related)


class Coverage(NamedTuple):
    """Of the declarations that are asked for a comment."""

    documented: int = 0
    total: int = 0

    def plus(self, other: "Coverage") -> "Coverage":
        return Coverage(self.documented + other.documented, self.total + other.total)


@dataclass
class Results:
    files: int = 0
    reports: list[Report] = field(default_factory=list)
    failures: list[tuple[Path, str]] = field(default_factory=list)
    coverage: dict[str, Coverage] | None = None  # by package, if it was asked for


def _place(document: Document, offset: int) -> tuple[int, int]:
    line, column = document.point(offset)
    before = decode(document.source[offset - column : offset])
    return line + 1, len(before.removeprefix("\ufeff")) + 1
