"""What the locals hold at one point, and what is known there of fields and objects."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from hierarchynet.analysis.flow.tree import Syntax
from hierarchynet.analysis.logic import choose
from hierarchynet.analysis.values import FALSE, Field, Span, Value, new_serial

ITEMS = "[]"  # stands among the fields' names for the items of every array


class Effect(IntEnum):
    """What a call may change."""

    NONE = 0
    PRESUMED_NONE = auto()  # its name says that it is a query, but its body is out of sight
    CONTENTS = auto()  # of collections, builders and arrays
    ANYTHING = auto()


class _Stored(NamedTuple):
    """Any two objects may be the same, so a store makes that field of all others uncertain."""

    moment: int
    owner: Value | None = None
    value: Value | None = None


def later(*moments: int, is_presumed: bool = True) -> int:
    """A new moment, which is negative as long as nothing has surely come between."""
    return -new_serial() if is_presumed and max(moments) <= 0 else new_serial()


@dataclass(slots=True)
class State:
    locals: dict[Syntax, Value] = field(default_factory=dict)
    stored: dict[str, _Stored] = field(default_factory=dict)  # by the field's name
    field_moment: int = 0  # of all other fields
    moment: int = 0  # of the results of calls
    has_acted: Value = FALSE  # when the body has changed something

    def copy(self) -> "State":
        return State(
            self.locals.copy(), self.stored.copy(), self.field_moment, self.moment, self.has_acted
        )

    def moment_of(self, name: str) -> int:
        return self.stored[name].moment if name in self.stored else self.field_moment

    def read(self, owner: Value, name: str, span: Span = (0, 0), type: str = "") -> Value:
        stored = self.stored.get(name)
        if stored and stored.value and stored.owner == owner:
            return stored.value
        return Field(owner, name, self.moment_of(name), span=span, type=type)

    def write(self, name: str, owner: Value | None = None, value: Value | None = None) -> None:
        self.moment = new_serial()
        self.stored[name] = _Stored(self.moment, owner, value)

    def undergo(self, effect: Effect) -> None:
        if effect is Effect.ANYTHING:
            self.field_moment = self.moment = new_serial()
            self.stored = {}
        elif effect:
            self.field_moment, self.moment = later(self.field_moment), later(self.moment)
            self.stored = dict.fromkeys(self.stored, _Stored(new_serial()))
            if effect is Effect.CONTENTS:
                self.write(ITEMS)


def blend(is_first: Value, first: State, second: State) -> State:
    """The state where two paths meet. It takes the place of `first`."""
    ours, theirs = first.locals, second.locals
    first.locals = {
        name: value if value is other else choose(is_first, value, other)
        for name, value in ours.items()
        if (other := theirs.get(name)) is not None
    }
    stored = {}
    for name in first.stored | second.stored:
        one, another = first.stored.get(name), second.stored.get(name)
        known = one if one and one.value else another
        if one and one is another:
            stored[name] = one
        elif known and known.owner and known.value:
            values = (s.read(known.owner, name, type=known.value.type) for s in (first, second))
            stored[name] = _Stored(new_serial(), known.owner, choose(is_first, *values))
        else:
            stored[name] = _Stored(new_serial())
    first.stored = stored
    if first.field_moment != second.field_moment:
        first.field_moment = later(first.field_moment, second.field_moment)
    if first.moment != second.moment:
        first.moment = later(first.moment, second.moment)
    first.has_acted = choose(is_first, first.has_acted, second.has_acted)
    return first
