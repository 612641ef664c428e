"""Finds the methods that a call may mean, and the type of its result."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from hierarchynet.project.java_types import (
    UNKNOWN,
    Array,
    Declared,
    Primitive,
    Type,
    Variable,
    Wildcard,
    as_supertype,
    erasure,
    substituted,
    upper_bounds,
    variables_in,
)
from hierarchynet.project.overloads import Argument, Call, Candidate, Function, choose
from hierarchynet.project.overrides import methods_named
from hierarchynet.project.scopes import KnownType, Method, Scope


class Resolved(NamedTuple):
    call: Call
    result: Type


def method_call(
    receiver: Type, name: str, arguments: Sequence[Argument], scope: Scope
) -> Resolved | None:
    """Resolves `receiver.name(arguments)`."""
    bounds = upper_bounds(receiver)
    bounds = [scope.file.world.java_lang("Object") if isinstance(b, Array) else b for b in bounds]
    declared = [each for each in bounds if isinstance(each, Declared)]
    having = [each for each in declared if methods_named(each.known, name)]
    if len(having) != 1 or len(declared) < len(bounds):
        return None
    resolved = _call_on(having[0], name, arguments, scope)
    if resolved and name == "getClass" and not arguments and isinstance(resolved.result, Declared):
        result = Declared(resolved.result.known, (Wildcard(erasure(receiver)),))
        return resolved._replace(result=result)
    return resolved


def bare_call(name: str, arguments: Sequence[Argument], scope: Scope) -> Resolved | None:
    """Resolves `name(arguments)`, in the innermost class that has a method of that name."""
    for known in scope.enclosing_types():
        if methods_named(known, name):
            return method_call(known.as_type, name, arguments, scope)
        if not known.knows_all_members:
            return None
    methods, are_all = _imported(scope.file.static_owners(name), name, scope)
    if are_all and not methods:
        methods, are_all = _imported(scope.file.static_owners(None), name, scope)
    return _resolved([Candidate(each, None) for each in methods], arguments, are_all)


def constructor_call(created: Type, arguments: Sequence[Argument], scope: Scope) -> Call | None:
    if not isinstance(created, Declared):
        return None
    known = created.known
    candidates = [Candidate(each, created) for each in known.constructors if _sees(scope, each)]
    resolved = _resolved(candidates, arguments, known.lists_all_members)
    return resolved and resolved.call


def _call_on(
    receiver: Declared, name: str, arguments: Sequence[Argument], scope: Scope
) -> Resolved | None:
    known = receiver.known
    methods = [each for each in methods_named(known, name) if _can_call(scope, each, known)]
    if not known.knows_all_members:
        listed = _nothing_unknown_below(known)
        methods = [each for each in methods if each.owner in listed]
    candidates = [Candidate(each, receiver) for each in methods]
    return _resolved(candidates, arguments, known.knows_all_members)


def _nothing_unknown_below(known: KnownType) -> list[KnownType]:
    """The types whose methods no unknown one can override on the way down to this type."""
    listed = list(takewhile(lambda each: each.lists_all_members, known.superclasses))
    return known.superclasses[: len(listed) + 1]


def _imported(owners: list[Type], name: str, scope: Scope) -> tuple[list[Method], bool]:
    known = [each.known for each in owners if isinstance(each, Declared)]
    methods = dict.fromkeys(
        method
        for each in known
        for method in methods_named(each, name)
        if "static" in method.symbol.modifiers
        and scope.file.can_import(method.symbol.modifiers, method.owner)
    )
    are_all = len(known) == len(owners) and all(each.knows_all_members for each in known)
    return list(methods), are_all


def _sees(scope: Scope, method: Method) -> bool:
    """Counts a protected member as seen within any subclass."""
    modifiers, around = method.symbol.modifiers, list(scope.enclosing_types())
    if "private" in modifiers:
        return around[-1:] == list(method.enclosing_types())[-1:]
    is_heir = "protected" in modifiers and any(
        method.owner in each.lineage or not each.has_known_ancestry for each in around
    )
    return is_heir or scope.file.can_import(modifiers, method.owner)


def _can_call(scope: Scope, method: Method, receiver: KnownType) -> bool:
    """From another package, a protected method is called on the caller's own class or `super`."""
    modifiers = method.symbol.modifiers
    if "protected" not in modifiers or "static" in modifiers:
        return _sees(scope, method)
    return scope.file.package == method.file.package or any(
        each in receiver.lineage or receiver is each.superclass for each in scope.enclosing_types()
    )


def _resolved(
    candidates: list[Candidate], arguments: Sequence[Argument], are_all: bool
) -> Resolved | None:
    if (choice := choose(candidates, arguments, are_all)) is None:
        return None
    chosen, is_spread = choice
    result = chosen.as_seen(chosen.method.result_type)
    if chosen.method.variables:
        result = substituted(result, _inferred(chosen, arguments, is_spread))
    return Resolved(Call(chosen.method, is_spread), result)


def _inferred(
    chosen: Candidate, arguments: Sequence[Argument], is_spread: bool | None
) -> dict[Variable, Type]:
    """Infers a method's variable only where one argument alone decides it."""
    variables = chosen.method.variables
    bindings: dict[Variable, Type] = dict.fromkeys(variables, UNKNOWN)
    bounds = [bound for each in variables for bound in each.bounds if isinstance(bound, Variable)]
    uses = [each for type_ in [*chosen.parameters, *bounds] for each in variables_in(type_)]
    whole = chosen.parameters if is_spread is False else chosen.parameters[:-1]
    for parameter, argument in zip(whole, arguments, strict=False):
        for written, given in _matched_parts(parameter, argument):
            if isinstance(written, Variable) and written in variables and uses.count(written) == 1:
                bindings[written] = given
    return bindings


def _matched_parts(parameter: Type, argument: Argument) -> list[tuple[Type, Type]]:
    match parameter, argument:
        case _, Function() | Primitive():
            return []
        case Array(element), Array(given):
            return [(element, given)]
        case Declared(known, limits), Declared() as declared:
            seen = as_supertype(declared, known)
            return list(zip(limits, seen.arguments if seen else (), strict=False))
    return [] if isinstance(argument, Function) else [(parameter, argument)]
