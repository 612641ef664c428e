"""Values and conditions, as expressions over the state in which a member was called.

Locals are replaced by what they hold. Two values that are equal stand for the same thing at run
time, wherever they were written: `span` and `type` take no part in a comparison.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

Span = tuple[int, int]  # bytes of the file
Relation = Literal["==", "<", "<=", ">", ">="]


@dataclass(frozen=True, slots=True)
class Value:
    span: Span = field(default=(0, 0), compare=False, repr=False, kw_only=True)
    type: str = field(default="", compare=False, repr=False, kw_only=True)  # empty if not known

    @property
    def parts(self) -> tuple["Value", ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Unknown(Value):
    """Cannot be put in terms of the call. `name` is that of the local that held it, if any."""

    serial: int
    name: str = ""


@dataclass(frozen=True, slots=True)
class Constant(Value):
    """A literal as Java spells it: `null`, `true`, `-1`, `""`, `'a'` or `Foo.class`."""

    text: str


@dataclass(frozen=True, slots=True)
class Parameter(Value):
    """The argument that the caller passed, whatever is assigned to its name later."""

    name: str


@dataclass(frozen=True, slots=True)
class This(Value):
    is_super: bool = False


@dataclass(frozen=True, slots=True)
class TypeName(Value):
    """The owner of a static field or method."""

    name: str


@dataclass(frozen=True, slots=True)
class NamedConstant(Value):
    """`MAX` or `Integer.MAX_VALUE`, with its literal where the file shows one."""

    owner: str
    name: str
    literal: Constant | None = field(default=None, compare=False)
    is_private: bool = field(default=False, compare=False)
    moment: int = field(default=0, compare=False)  # negative where only its capitals say "final"
    is_empty: bool = field(default=False, compare=False)  # a string, array or collection


@dataclass(frozen=True, slots=True)
class Field(Value):
    """`moment` is 0 for its value at the call, and positive after what may have changed it.

    It is negative if all that came between is presumed harmless, such as an unseen getter.
    An array's length is its field `length`. A bare name that is no local is a field of `This`.
    """

    owner: Value
    name: str
    moment: int = 0

    @property
    def parts(self) -> tuple[Value, ...]:
        return (self.owner,)


@dataclass(frozen=True, slots=True)
class Item(Value):
    """`array[index]`, with a `moment` like a field's."""

    array: Value
    index: Value
    moment: int = 0

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.array, self.index


@dataclass(frozen=True, slots=True)
class Call(Value):
    """A call's result. The receiver of `f()` is `This`, and `this(…)` has the name "this".

    Its `moment` is like a field's. A query changes nothing, by proof or else by its name.
    """

    receiver: Value
    name: str
    arguments: tuple[Value, ...] = ()
    moment: int = 0
    is_query: bool = True

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.receiver, *self.arguments


@dataclass(frozen=True, slots=True)
class New(Value):
    """One new object, which later actions may fill. `name` has no type arguments.

    An array's name ends in `[]`, and it has either its sizes as `arguments`, or `items`.
    """

    name: str
    arguments: tuple[Value, ...]
    serial: int
    items: tuple[Value, ...] | None = None
    is_anonymous: bool = False

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.arguments + (self.items or ())


@dataclass(frozen=True, slots=True)
class Operation(Value):
    """Arithmetic as Java does it, overflow included. It has one operand or more, left to right.

    The operator "concat" is a `+` that joins strings.
    """

    operator: str
    operands: tuple[Value, ...]
    type: str = field(default="", repr=False, kw_only=True)  # it decides what the operator does

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.operands


@dataclass(frozen=True, slots=True)
class Cast(Value):
    """A conversion to a primitive type. A cast to any other type only changes a value's `type`."""

    to: str
    operand: Value

    @property
    def parts(self) -> tuple[Value, ...]:
        return (self.operand,)


@dataclass(frozen=True, slots=True)
class Choice(Value):
    """From `?:`, a switch, or a variable that branches set differently."""

    condition: Value
    then: Value
    otherwise: Value

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.condition, self.then, self.otherwise


@dataclass(frozen=True, slots=True)
class Lambda(Value):
    """`result` is None unless the body is one expression. Its parameters are `Argument`s."""

    parameters: tuple[str, ...]
    result: Value | None
    serial: int


@dataclass(frozen=True, slots=True)
class Argument(Value):
    """A lambda's parameter."""

    name: str


@dataclass(frozen=True, slots=True)
class MethodReference(Value):
    owner: Value
    name: str  # "new" for a constructor


@dataclass(frozen=True, slots=True)
class Caught(Value):
    """The exception that a `catch` took."""

    types: tuple[str, ...]
    serial: int


@dataclass(frozen=True, slots=True)
class Loop:
    """`over` is what it goes through: by `for (x : over)`, an iterator, or an index from 0.

    `first` and `limit` belong to a loop that counts up by one, from `first` to below `limit`.
    """

    span: Span
    over: Value | None = field(default=None, compare=False)
    first: Value | None = field(default=None, compare=False)
    limit: Value | None = field(default=None, compare=False)
    moment: int = field(default=0, compare=False)  # like a field's, for its elements
    serial: int = 0


@dataclass(frozen=True, slots=True)
class Element(Value):
    """The element of `loop.over` in the current round. `name` is its variable's, if it has one."""

    loop: Loop
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Counter(Value):
    """The index of a counting loop in the current round."""

    loop: Loop
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Varying(Value):
    """A local that a loop changes, such as a sum: in the current round, or after the last.

    The `Write` actions whose target it is say how.
    """

    name: str
    loop: Loop
    initial: Value | None = field(default=None, compare=False)


# Conditions. Any boolean value is one too. `Not` is never around `Not`, `And` or `Or`.


@dataclass(frozen=True, slots=True)
class Comparison(Value):
    """A constant is on the right. `a != b` is `Not(a == b)`.

    `!(a < b)` becomes `a >= b` only where neither can be NaN. Otherwise it stays a `Not`.
    """

    left: Value
    relation: Relation
    right: Value

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.left, self.right


@dataclass(frozen=True, slots=True)
class InstanceOf(Value):
    operand: Value
    name: str

    @property
    def parts(self) -> tuple[Value, ...]:
        return (self.operand,)


@dataclass(frozen=True, slots=True)
class Not(Value):
    operand: Value

    @property
    def parts(self) -> tuple[Value, ...]:
        return (self.operand,)


@dataclass(frozen=True, slots=True)
class And(Value):
    operands: tuple[Value, ...]

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.operands


@dataclass(frozen=True, slots=True)
class Or(Value):
    operands: tuple[Value, ...]

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.operands


@dataclass(frozen=True, slots=True)
class Some(Value):
    """`condition` holds in some round of a loop. Its negation is "in none"."""

    loop: Loop
    condition: Value

    @property
    def parts(self) -> tuple[Value, ...]:
        loop = self.loop
        return *filter(None, (loop.over or loop.limit, loop.first)), self.condition


@dataclass(frozen=True, slots=True)
class Fails(Value):
    """A `try` block throws one of `types`. `calls` are those in the block that are no queries,
    or else all of them."""

    types: tuple[str, ...]
    serial: int
    calls: tuple[Value, ...] = field(default=(), compare=False)


NULL = Constant("null")
TRUE, FALSE = Constant("true", type="boolean"), Constant("false", type="boolean")
THIS = This()
new_serial = count(1).__next__


def unknown(name: str = "", span: Span = (0, 0), type: str = "") -> Unknown:
    return Unknown(new_serial(), name, span=span, type=type)


def walk(value: Value) -> Iterator[Value]:
    """Yields a value and all that it is made of."""
    pending = [value]
    while pending:
        yield (part := pending.pop())
        pending += reversed(part.parts)


def is_known(value: Value) -> bool:
    """Whether no part of it is `Unknown` or `Varying`."""
    return not any(isinstance(part, Unknown | Varying) for part in walk(value))


def is_as_at_the_call(value: Value, presuming: bool = False) -> bool:
    """Whether the caller could have worked it out just before the call.

    `presuming` trusts that getters, logging and constructors which are out of sight change nothing.
    """
    for part in walk(value):
        if isinstance(part, Field | Item | Call | NamedConstant):
            moment = part.moment
        elif isinstance(part, Some | Element | Counter):
            moment = part.loop.moment if part.loop.over or part.loop.limit else 1
        else:
            moment = isinstance(part, Unknown | Varying | Caught | Fails | New)
        if moment > 0 or (moment and not presuming):
            return False
    return True


def is_small(value: Value, limit: int = 100) -> bool:
    """Larger values become `Unknown`, which bounds their depth and the cost of each step."""
    pending = [value]
    for part in pending:
        pending += part.parts
        if len(pending) > limit:
            return False
    return True


def bounded(value: Value, name: str = "") -> Value:
    return value if is_small(value) else unknown(name, value.span, value.type)
