"""Chooses among overloads as Java does, in code that compiles, where the known types decide it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from hierarchynet.project.java_types import (
    UNKNOWN,
    Array,
    Declared,
    Primitive,
    Type,
    Variable,
    as_supertype,
    erasure,
    is_same_erasure,
    seen_from,
)
from hierarchynet.project.scopes import Method
from hierarchynet.project.subtyping import BOXES, all_of, is_subtype, unboxed
from hierarchynet.project.symbols import Parameter


@dataclass(frozen=True, slots=True)
class Function:
    """A lambda or a method reference, as an argument."""


Argument = Type | Function


class Call(NamedTuple):
    """`is_spread` if the last arguments are gathered into an array, and None if that is unknown."""

    callee: Method
    is_spread: bool | None

    def parameter_for(self, position: int) -> Parameter | None:
        """The parameter that takes the argument at this position as its whole value."""
        parameters = self.callee.symbol.parameters
        whole = parameters if self.is_spread is False else parameters[:-1]
        return whole[position] if position < len(whole) else None


class _Phase(Enum):
    STRICT = auto()
    BOXING = auto()
    SPREAD = auto()


class Candidate:
    """A method with the types that its parameters have on one receiver."""

    def __init__(self, method: Method, receiver: Declared | None) -> None:
        is_static = "static" in method.symbol.modifiers
        self.method = method
        self.owner = None if is_static or not receiver else as_supertype(receiver, method.owner)
        self.parameters = [self.as_seen(each) for each in method.parameter_types]

    def as_seen(self, type_: Type) -> Type:
        return seen_from(self.owner, type_) if self.owner else type_

    def takes_exactly(self, arguments: Sequence[Argument]) -> bool:
        """Then no other overload can be more specific."""
        return len(arguments) == len(self.parameters) and all(
            not isinstance(argument, Function | Variable)
            and not isinstance(parameter, Variable)
            and is_same_erasure(erasure(argument), erasure(parameter))
            for argument, parameter in zip(arguments, self.parameters, strict=True)
        )

    def accepts(self, arguments: Sequence[Argument], phase: _Phase) -> bool | None:
        if (parameters := self.expanded(len(arguments), phase)) is None:
            return False
        pairs = zip(arguments, parameters, strict=False)
        return all_of(self._fits(argument, parameter, phase) for argument, parameter in pairs)

    def expanded(self, count: int, phase: _Phase) -> list[Type] | None:
        if phase is not _Phase.SPREAD:
            return self.parameters if len(self.parameters) == count else None
        if not self.method.symbol.is_varargs or count < len(self.parameters) - 1:
            return None
        *fixed, last = self.parameters
        element = last.element if isinstance(last, Array) else UNKNOWN
        return fixed + [element] * (count + 1 - len(fixed))

    def _fits(self, argument: Argument, parameter: Type, phase: _Phase) -> bool | None:
        if isinstance(argument, Function):
            is_class = isinstance(parameter, Declared) and not parameter.known.is_interface
            return False if is_class or isinstance(parameter, Primitive | Array) else None
        if phase is not _Phase.STRICT:
            if isinstance(parameter, Primitive):
                argument = unboxed(argument)
            elif isinstance(argument, Primitive) and argument in BOXES:
                argument = self.method.file.world.java_lang(BOXES[argument])
        return is_subtype(argument, parameter, self.method.variables)


def choose(
    candidates: Sequence[Candidate], arguments: Sequence[Argument], are_all: bool
) -> tuple[Candidate, bool | None] | None:
    """Also says whether the arguments are spread. Unless `are_all`, overloads may be missing."""
    if any(each.method.symbol.is_misread for each in candidates):
        return None
    exact = [each for each in candidates if each.takes_exactly(arguments)]
    if len(exact) == 1 and (not are_all or exact[0].accepts(arguments, _Phase.STRICT)):
        return exact[0], False
    if not are_all:
        return None
    outcomes: set[tuple[Candidate, bool]] = set()  # one for each way in which the doubts may fall
    for phase in _Phase:
        verdicts = {each: each.accepts(arguments, phase) for each in candidates}
        sure = [each for each, verdict in verdicts.items() if verdict]
        outcomes |= {
            (each, phase is _Phase.SPREAD)
            for each, verdict in verdicts.items()
            if verdict is not False
            and not any(_beats(rival, each, len(arguments), phase) for rival in sure)
        }
        if sure:
            break
    if len({each for each, _ in outcomes}) != 1:
        return None
    chosen, is_spread = outcomes.pop()
    return chosen, None if outcomes else is_spread


def _beats(winner: Candidate, loser: Candidate, count: int, phase: _Phase) -> bool:
    return (
        winner is not loser
        and _is_as_specific(winner, loser, count, phase) is True
        and _is_as_specific(loser, winner, count, phase) is not True
    )


def _is_as_specific(one: Candidate, other: Candidate, count: int, phase: _Phase) -> bool | None:
    pairs = zip(one.expanded(count, phase) or (), other.expanded(count, phase) or (), strict=True)
    return all_of(is_subtype(own, theirs, other.method.variables) for own, theirs in pairs)
