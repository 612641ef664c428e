"""What the composer gives: candidate lines, made of clauses that know the code that proves them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, ParamSpec, TypeVar

from hierarchynet.analysis.values import Span, Value, walk

MAX_WORDS = 24

# What a line's first clause is made from. A "last resort" is true, but hardly worth reading.
Source = Literal["body", "name", "network", "last resort"]

P = ParamSpec("P")
T = TypeVar("T")


class Unsayable(Exception):
    """No short wording is both readable and certainly true."""


class Clause(NamedTuple):
    """Part of a line, with the comma or space before it. A name or a guess has no spans."""

    text: str
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Candidate:
    clauses: tuple[Clause, ...]
    source: Source = "body"
    coverage: float = 1.0  # the share of the body's results or actions that it tells of

    @property
    def text(self) -> str:
        """In lower case and without a full stop. Code is in backticks."""
        return "".join(clause.text for clause in self.clauses)

    @property
    def is_proved(self) -> bool:
        """Whether any of it comes from the body."""
        return any(clause.spans for clause in self.clauses)

    def ending_in(self, *endings: Clause) -> "Candidate":
        return Candidate((*self.clauses, *endings), self.source, self.coverage)


def line(
    text: str, spans: Iterable[Span] = (), source: Source = "body", coverage: float = 1.0
) -> Candidate:
    return Candidate((Clause(text, tuple(spans)),), source, coverage)


def attempt(rule: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T | None:
    """None where the rule cannot word its input."""
    try:
        return rule(*arguments, **options)
    except Unsayable:
        return None


def spans_of(condition: Value) -> tuple[Span, ...]:
    """The outermost pieces of code that a condition is made from."""
    outermost: list[Span] = []
    for start, end in sorted({part.span for part in walk(condition)}, key=lambda s: (s[0], -s[1])):
        if end > (outermost[-1][1] if outermost else 0):
            outermost.append((start, end))
    return tuple(outermost)
