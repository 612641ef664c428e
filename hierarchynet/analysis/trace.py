"""What one run over the flow graph records, from which the findings are made."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hierarchynet.analysis.findings import Action
from hierarchynet.analysis.names import Target
from hierarchynet.analysis.paths import Path
from hierarchynet.analysis.state import Effect
from hierarchynet.analysis.values import Call, New, Span, Value


class Returned(NamedTuple):
    path: Path
    value: Value
    span: Span
    moment: int


class Thrown(NamedTuple):
    path: Path
    exception: str  # empty if it is not known
    span: Span
    message: Value | None = None
    through: Call | New | None = None


class Called(NamedTuple):
    path: Path
    call: Call | New
    target: Target
    declared: tuple[str, ...]  # the callee's exceptions that nothing here catches
    moment: int  # just after it


class Summary(NamedTuple):
    """What a caller needs to know of a helper, in terms of the helper's parameters."""

    effect: Effect
    throws: list[tuple[str, Value, Value | None]]  # each exception, its condition and its message
    results: list[tuple[Value, Value]]  # each special result's condition, and the result
    keeps_argument: bool  # it may store one as it is


@dataclass
class Trace:
    """Paths inside a loop can be read only when the run is over."""

    returned: list[Returned] = field(default_factory=list)
    thrown: list[Thrown] = field(default_factory=list)
    called: dict[Span, Called] = field(default_factory=dict)
    actions: list[tuple[Path, Action]] = field(default_factory=list)
    ends: list[tuple[Path, Value]] = field(default_factory=list)  # and when it has acted by then
    cases: dict[Span, tuple[Value, Value]] = field(default_factory=dict)  # a call, and as a choice
    copies: set[Span] = field(default_factory=set)  # the calls of copy constructors
    bulk_copies: dict[int, Call] = field(default_factory=dict)  # by the moment after each
    perhaps_thrown: set[str] = field(default_factory=set)  # if no `catch` takes them
    local_names: dict[Span, str] = field(default_factory=dict)
    effect: Effect = Effect.NONE
