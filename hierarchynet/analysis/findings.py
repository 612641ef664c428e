"""What a body is proved to do, as data. `hierarchynet.analysis.prover.findings_of` makes it.

Every finding is about this body, and about calls in which it ends and nothing fails unforeseen:
no null is dereferenced, and no callee throws, other than where a finding says so.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from hierarchynet.analysis.values import TRUE, Call, Field, Loop, New, Span, Value


class Certainty(Enum):
    """How an outcome follows from its condition."""

    EXACTLY = auto()  # if the condition holds, and never otherwise
    WHENEVER = auto()  # if the condition holds, and perhaps otherwise too
    POSSIBLY = auto()  # it can happen, and these statements cause it only if the condition holds


class ResultKind(Enum):
    NULL = auto()
    LITERAL = auto()  # -1, 0, `true`, a string
    NAMED_CONSTANT = auto()
    EMPTY = auto()  # an empty string, array, collection or `Optional`
    THIS = auto()
    ARGUMENT = auto()  # a parameter as it was passed, such as a default
    COPY = auto()  # of `source`, and shallow
    UNMODIFIABLE_COPY = auto()
    UNMODIFIABLE_VIEW = auto()
    NEW = auto()
    OTHER = auto()


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """`given` is the earlier checks that must pass, which Javadoc by custom leaves unsaid.

    The certainty is that of `when` in calls where `given` holds. `when` is `TRUE` for "always",
    may have `Unknown` parts, and has `Fails` for a fallback after an exception.
    """

    when: Value = TRUE
    given: Value = TRUE
    certainty: Certainty = Certainty.EXACTLY
    spans: tuple[Span, ...] = ()  # the statements; each part of `when` has its own


@dataclass(frozen=True, kw_only=True)
class Returns(Outcome):
    """One for each distinct value. A `Choice` is split, and `loops` enclose the statement."""

    value: Value
    kind: ResultKind = ResultKind.OTHER
    source: Value | None = None  # what a copy or view is of
    loops: tuple[Loop, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Throws(Outcome):
    """One for each way to throw, so a type may have several: it is thrown if any of them holds.

    Here EXACTLY means that all of the type's findings together leave no other way.
    """

    exception: str  # as written, perhaps qualified
    message: Value | None = None
    through: Call | New | None = None  # the precondition, helper or callee that throws it


@dataclass(frozen=True, kw_only=True)
class DoesNothing(Outcome):
    """A `void` method returns, having changed nothing. Logging and locking do not count."""


@dataclass(frozen=True)
class CreatesOnce:
    """Sets `target` to `value` if it is null, and returns it."""

    target: Field
    value: Value
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Clamp:
    """The result, or the field `target` if there is one, is `value` kept within the bounds.

    `low` is taken to be at most `high`.
    """

    target: Field | None
    value: Value
    low: Value | None
    high: Value | None
    spans: tuple[Span, ...]
    may_be_nan: bool = False  # NaN passes through


@dataclass(frozen=True)
class Delegates:
    """The body is one call of an overload, or of another constructor, that is surely this one."""

    call: Call
    link: str  # as `{@link}` takes it: `#read(byte[], int, int)`
    callee: Span
    is_private: bool
    passed: tuple[tuple[str, str], ...]  # our parameter and the callee's, where it is unchanged
    defaults: tuple[tuple[str, Value], ...]  # the callee's other parameters, and what each gets


@dataclass(frozen=True)
class Nullness:
    """What an annotation says of a parameter, or of the result if `parameter` is empty."""

    parameter: str
    is_nullable: bool
    span: Span


@dataclass(frozen=True, kw_only=True)
class Action:
    """Something that the body does if `when` holds, in each round of `loops` (outermost first).

    `when` leaves out the loops' own tests and the checks that throw.
    """

    when: Value
    loops: tuple[Loop, ...]
    span: Span
    is_cleanup: bool = False  # in a `finally`


@dataclass(frozen=True, kw_only=True)
class Write(Action):
    """`target` is a `Field`, an `Item` or a `Varying`. `x += y` has the operator "+" and the
    operand `y`, and so has `x = x + y`; `value` is always all that is stored."""

    target: Value
    value: Value
    operator: str = ""
    operand: Value | None = None


@dataclass(frozen=True, kw_only=True)
class Invoke(Action):
    """A call that is no query, or whose result is dropped. Preconditions are `Throws` instead."""

    call: Call | New
    is_statement: bool = True  # false if its result is used
    is_incidental: bool = False  # logging or locking


@dataclass(frozen=True)
class Findings:
    """Each tuple is in the order of the source. All are empty if the body cannot be read."""

    returns: tuple[Returns, ...] = ()
    throws: tuple[Throws, ...] = ()
    does_nothing: DoesNothing | None = None
    creates_once: CreatesOnce | None = None
    clamps: tuple[Clamp, ...] = ()
    delegates: Delegates | None = None
    nullness: tuple[Nullness, ...] = ()
    actions: tuple[Action, ...] = ()
    is_overridable: bool = False  # then a subclass may do otherwise
    values: Mapping[Span, Value] = field(default_factory=dict, repr=False)
    local_names: Mapping[Span, str] = field(default_factory=dict, repr=False)

    def value_at(self, span: Span) -> Value | None:
        """The value of the expression with these bytes, without parentheses, when it runs."""
        return self.values.get(span)

    def name_of(self, value: Value) -> str:
        """The first local that held a value, or nothing."""
        return self.local_names.get(value.span, "")
