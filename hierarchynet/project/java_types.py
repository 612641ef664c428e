"""Types whose names have been resolved, with substitution and erasure."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

from hierarchynet.project.symbols import TypeParameter

if TYPE_CHECKING:
    from hierarchynet.project.scopes import KnownType, Scope


class Primitive(Enum):
    """Numbers come in the order in which they widen."""

    BYTE = "byte"
    SHORT = "short"
    CHAR = "char"
    INT = "int"
    LONG = "long"
    FLOAT = "float"
    DOUBLE = "double"
    BOOLEAN = "boolean"
    VOID = "void"
    NULL = "null"


@dataclass(frozen=True, slots=True)
class Declared:
    known: "KnownType"
    arguments: tuple["Type", ...] = ()

    @property
    def is_raw(self) -> bool:
        return len(self.arguments) != len(self.known.symbol.type_parameters)

    @property
    def bindings(self) -> dict["Variable", "Type"]:
        return dict(zip(self.known.variables, self.arguments, strict=False))


@dataclass(frozen=True, slots=True)
class Array:
    element: "Type"


@dataclass(frozen=True, slots=True)
class Wildcard:
    upper: "Type | None" = None
    lower: "Type | None" = None


@dataclass(frozen=True, slots=True)
class Unknown:
    """A class without source, or if it has no `origins`, any type at all.

    `origins` are the qualified names that it may have, and `is_named` if it surely has the one.
    """

    origins: frozenset[str] = frozenset()
    is_named: bool = False


class Variable:
    """A type variable. Each declaration has one object."""

    def __init__(self, parameter: TypeParameter, scope: "Scope") -> None:
        self.name, self.scope, self._written = parameter.name, scope, parameter.bounds

    @cached_property
    def bounds(self) -> tuple["Type", ...]:
        written = tuple(self.scope.resolve(each) for each in self._written)
        return written or (self.scope.file.world.java_lang("Object"),)


Type = Primitive | Declared | Array | Wildcard | Unknown | Variable
Bindings = Mapping[Variable, Type]

UNKNOWN = Unknown()
PRIMITIVES = {each.value: each for each in Primitive}
_DEEPEST = 20  # of what substitution builds, and of bounds that name each other


def array_of(element: Type, dimensions: int) -> Type:
    for _ in range(min(dimensions, _DEEPEST)):
        element = Array(element)
    return element if dimensions <= _DEEPEST else UNKNOWN


def substituted(type_: Type, bindings: Bindings, depth: int = 0) -> Type:
    if depth > _DEEPEST:
        return UNKNOWN
    match type_:
        case Variable() if type_ in bindings:
            return substituted(bindings[type_], {}, depth)
        case Declared(known, arguments) if arguments:
            return Declared(known, tuple(substituted(a, bindings, depth + 3) for a in arguments))
        case Array(element):
            return Array(substituted(element, bindings, depth + 1))
        case Wildcard(upper, None) if upper is not None:
            upper = substituted(upper, bindings, depth + 1)
            return Wildcard(upper.upper if isinstance(upper, Wildcard) else upper)
        case Wildcard(None, lower) if lower is not None:
            lower = substituted(lower, bindings, depth + 1)
            return Wildcard(None, lower.lower if isinstance(lower, Wildcard) else lower)
    return type_


def erasure(type_: Type, bindings: Bindings | None = None) -> Type:
    """The bindings also apply within bounds, as in a method's `<U extends T>`."""
    for _ in range(_DEEPEST):
        match type_:
            case Variable() if bindings and type_ in bindings:
                type_, bindings = bindings[type_], None
            case Variable():
                type_ = type_.bounds[0]
            case Wildcard(upper):
                type_ = upper or UNKNOWN
            case Declared(known):
                return Declared(known)
            case Array(element):
                return Array(erasure(element, bindings))
            case _:
                return type_
    return UNKNOWN


def seen_from(owner: Declared, member_type: Type) -> Type:
    """Gives the type of a member, or a supertype, as it is in this use of its owner."""
    return erasure(member_type) if owner.is_raw else substituted(member_type, owner.bindings)


def as_supertype(type_: Declared, ancestor: "KnownType") -> Declared | None:
    generic = type_.known.supertypes.get(ancestor)
    if generic is None or ancestor is type_.known:
        return generic and type_
    seen = seen_from(type_, generic)
    return seen if isinstance(seen, Declared) else None


def upper_bounds(type_: Type) -> list[Type]:
    """Replaces variables and wildcards by what they extend."""
    pending, bounds = [type_], list[Type]()
    for _ in range(_DEEPEST):
        match pending.pop():
            case Variable() as variable:
                pending += reversed(variable.bounds)
            case Wildcard(upper):
                pending.append(upper or UNKNOWN)
            case bound:
                bounds.append(bound)
        if not pending:
            return bounds
    return [UNKNOWN]


def variables_in(type_: Type) -> list[Variable]:
    """Lists a variable as often as it occurs."""
    match type_:
        case Variable():
            return [type_]
        case Declared(_, arguments):
            return [each for argument in arguments for each in variables_in(argument)]
        case Array(element):
            return variables_in(element)
        case Wildcard(upper, lower):
            return variables_in(upper or lower or UNKNOWN)
    return []


def origins_of(type_: Type) -> frozenset[str]:
    """The qualified names that a class may have. A local class has none."""
    if isinstance(type_, Declared):
        return frozenset(filter(None, [type_.known.qualified_name]))
    return type_.origins if isinstance(type_, Unknown) else frozenset()


def qualified_name_of(type_: Type) -> str | None:
    is_sure = isinstance(type_, Declared) or (isinstance(type_, Unknown) and type_.is_named)
    return min(origins_of(type_), default=None) if is_sure else None


def is_same_erasure(left: Type, right: Type) -> bool | None:
    """Takes erased types. Classes without source are the same if they come from the same place."""
    while isinstance(left, Array) and isinstance(right, Array):
        left, right = left.element, right.element
    if UNKNOWN in (left, right):
        return None
    if not isinstance(left, Unknown) and not isinstance(right, Unknown):
        return left == right
    if origins_of(left) == origins_of(right):
        return True
    names = [{each.rpartition(".")[2] for each in origins_of(side)} for side in (left, right)]
    are_named = qualified_name_of(left) and qualified_name_of(right)
    return None if names[0] == names[1] and not are_named else False
