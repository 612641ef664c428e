"""The points of a flow graph. Each follows all that lead to it, except at the top of a loop."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum, auto

from hierarchynet.analysis.flow.tree import Syntax


class Step(IntEnum):
    """What a point does with its node."""

    NOTHING = 0
    READ = auto()  # a variable, a field or an array's item
    DECLARE = auto()  # the node is the name
    ASSIGN = auto()
    CALL = auto()  # or construct
    TEST = auto()  # leads to a HOLDS and a FAILS, which give its edges their signs
    HOLDS = auto()
    FAILS = auto()
    SELECT = auto()  # leads to each CASE of a switch
    CASE = auto()  # the node is a label, or the switch itself where none matches
    YIELD = auto()  # the node is the value
    SELECTED = auto()  # a switch expression has its value
    LOOP = auto()  # the top, to which each round comes back
    ROUND = auto()  # the body begins
    AGAIN = auto()  # the body ends without leaving the loop
    DONE = auto()  # the loop's test has failed
    TRY = auto()
    CATCH = auto()
    UNWIND = auto()  # a `finally` begins because of an exception
    CLOSE = auto()  # resources
    JUMP = auto()  # `break` or `continue`
    RETURN = auto()
    THROW = auto()
    LATER = auto()  # a body begins that does not run now, unless it is the member's own
    END = auto()  # of such a body, with no `return`
    CLASS = auto()  # the node is the name of a local class
    UNREAD = auto()  # the node is nested too deeply


@dataclass(slots=True, eq=False)
class Attempt:
    """The part of a `try` statement that its `catches` cover, or else its `finally`."""

    outer: "Attempt | None"
    catches: list[Syntax]
    entries: list[int] = field(default_factory=list)  # each CATCH, or the UNWIND
    cleanup: range = range(0)  # the points of the `finally` after the UNWIND
    may_replace: bool = False  # the `finally` may leave, which discards a result or exception
    always_replaces: bool = False


@dataclass(slots=True, eq=False)
class Point:
    """One step of execution, inside the HCR vertex `vertex`.

    Values also travel along `side_exits` (an exception, a lambda's capture), which decide nothing.
    A barrier is the reverse: a path that shapes control dependence but never carries a value.
    """

    vertex: int
    step: Step = Step.NOTHING
    node: Syntax | None = None
    starts_subtree: bool = False
    is_barrier: bool = False
    reads: Hashable = None
    writes: Hashable = None
    attempt: Attempt | None = None  # the innermost, on a point that can throw or return
    last: int = 0  # of the points that a LOOP, TRY or LATER covers
    successors: list[int] = field(default_factory=list)
    side_exits: list[int] = field(default_factory=list)
