"""What a comment claims, and how the code contradicts it, as data."""

from dataclasses import dataclass
from typing import NamedTuple

from hierarchynet.analysis.values import Span
from hierarchynet.claims.passages import Passage, Range


class Test(NamedTuple):
    """Reads `left relation right`. A side is code without spaces, and `#x` is the size of `x`."""

    left: str
    relation: str
    right: str | float  # a number, "null" or other code


class Words(NamedTuple):
    """Part of a passage."""

    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def range(self) -> Range:
        return self.passage.range_of(self.start, self.end)


class Case(NamedTuple):
    """One alternative of a condition, such as "a or b is null". Any one of its tests is enough."""

    tests: tuple[Test, ...]
    words: Words
    is_sweeping: bool = False  # "any argument", which is seldom meant of every one
    is_partial: bool = False  # one of its subjects is not known


class Condition(NamedTuple):
    cases: tuple[Case, ...] = ()
    is_whole: bool = False  # no part of it was left unread
    strangers: tuple[Words, ...] = ()  # subjects that are written as code, but are no parameter


@dataclass(frozen=True)
class Claim:
    words: Words


@dataclass(frozen=True)
class ThrowsIf(Claim):
    exception: str
    condition: Condition
    name: Range
    tag: Range  # with the line break before it


@dataclass(frozen=True)
class ReturnsIf(Claim):
    """`value` is "null", "empty", "true", "false" or a number."""

    value: str
    value_words: Words
    condition: Condition


@dataclass(frozen=True)
class NeverNull(Claim):
    pass


@dataclass(frozen=True)
class AcceptsNull(Claim):
    parameter: str


@dataclass(frozen=True)
class Bounded(Claim):
    """A parameter's valid values pass all of these."""

    tests: tuple[Test, ...]


class Rewrite(NamedTuple):
    """`text` has code in backticks, and is empty for a removal."""

    range: Range
    text: str


class Contradiction(NamedTuple):
    range: Range
    message: str
    proof: Span  # bytes of the file
    proof_message: str
    rewrite: Rewrite | None = None
