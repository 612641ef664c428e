"""Whether a value of one type fits another. None means that source does not show it."""

from collections.abc import Iterable

from hierarchynet.project.java_types import (
    UNKNOWN,
    Array,
    Declared,
    Primitive,
    Type,
    Unknown,
    Variable,
    Wildcard,
    as_supertype,
    erasure,
    is_same_erasure,
    qualified_name_of,
    upper_bounds,
    variables_in,
)
from hierarchynet.project.scopes import KnownType

BOXES = {each: each.value.title() for each in list(Primitive)[:8]} | {
    Primitive.CHAR: "Character",
    Primitive.INT: "Integer",
}
NUMBERS = list(Primitive)[:7]
_UNBOXED = {f"java.lang.{name}": primitive for primitive, name in BOXES.items()}
_ARRAY_SUPERTYPES = ("java.lang.Object", "java.lang.Cloneable", "java.io.Serializable")


def unboxed(type_: Type) -> Type:
    bound = upper_bounds(type_)[0]
    return _UNBOXED.get(qualified_name_of(bound) or "", type_)


def is_subtype(given: Type, wanted: Type, free: tuple[Variable, ...] = ()) -> bool | None:
    """Includes the widening of numbers. The `free` variables are a called method's own."""
    if UNKNOWN in (given, wanted) or isinstance(wanted, Wildcard):
        return None
    if given == wanted:
        return True
    if isinstance(wanted, Primitive):
        return None if isinstance(given, Wildcard) and not given.upper else _widens(given, wanted)
    if isinstance(given, Primitive):
        return given is Primitive.NULL
    if isinstance(wanted, Variable):
        if wanted not in free:
            return None if isinstance(given, Variable | Wildcard | Unknown) else False
        return all_of(is_subtype(given, erasure(each)) for each in upper_bounds(wanted))
    if qualified_name_of(wanted) == "java.lang.Object":
        return True
    return any_of(_is_subclass(each, wanted, free) for each in upper_bounds(given))


def all_of(verdicts: Iterable[bool | None]) -> bool | None:
    seen = set(verdicts)
    return False if False in seen else None if None in seen else True


def any_of(verdicts: Iterable[bool | None]) -> bool | None:
    seen = set(verdicts)
    return True if True in seen else None if None in seen else False


def _widens(given: Type, wanted: Primitive) -> bool:
    if not isinstance(given, Primitive) or given not in NUMBERS or wanted not in NUMBERS:
        return False
    return wanted is not Primitive.CHAR and NUMBERS.index(given) < NUMBERS.index(wanted)


def _is_subclass(given: Type, wanted: Type, free: tuple[Variable, ...]) -> bool | None:
    match given, wanted:
        case Array(element), Array(wanted_element):
            if isinstance(element, Primitive) or isinstance(wanted_element, Primitive):
                return None if UNKNOWN in (element, wanted_element) else element == wanted_element
            return is_subtype(element, wanted_element, free)
        case Array(), _:
            return qualified_name_of(wanted) in _ARRAY_SUPERTYPES
        case _, Array():
            return None if given == UNKNOWN else False
        case Declared(known) as declared, Declared(wanted_known) as wanted_declared:
            if seen := as_supertype(declared, wanted_known):
                return _has_arguments(seen, wanted_declared, free)
            is_ruled_out = known.has_known_ancestry or _is_final(wanted_declared)
            is_class = not wanted_known.is_interface
            return False if is_ruled_out or (is_class and _has_known_classes(known)) else None
        case Declared(known), Unknown():
            parents = [parent for each in known.lineage for parent in each.parents]
            verdict = any_of(is_same_erasure(erasure(each), wanted) for each in [given, *parents])
            return verdict or (None if verdict is None or not known.has_known_ancestry else False)
        case Unknown(), Declared() as wanted_declared if _is_final(wanted_declared):
            return is_same_erasure(given, erasure(wanted))
    return is_same_erasure(erasure(given), erasure(wanted)) or None


def _has_known_classes(known: KnownType) -> bool:
    """Whether all that is unknown among its supertypes is interfaces."""
    return known.is_interface or known.superclasses[-1].is_object


def _is_final(type_: Declared) -> bool:
    return "final" in type_.known.symbol.modifiers


def _has_arguments(given: Declared, wanted: Declared, free: tuple[Variable, ...]) -> bool | None:
    pairs = zip(given.arguments, wanted.arguments, strict=False)
    return all(_is_contained(argument, limit, free) for argument, limit in pairs) or None


def _is_contained(argument: Type, limit: Type, free: tuple[Variable, ...]) -> bool:
    """False is also the answer where it takes inference to tell."""
    if limit == Wildcard() or (argument == limit and limit != UNKNOWN):
        return True
    if isinstance(limit, Wildcard) and limit.upper:
        limit = limit.upper
    elif isinstance(limit, Wildcard) and limit.lower:
        return limit.lower in free or argument == limit.lower
    elif limit not in free:
        return False
    is_plain = limit in free or not variables_in(limit)
    return argument == limit or (is_plain and bool(is_subtype(argument, limit, free)))
