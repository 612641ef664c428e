"""Finds the methods that a method overrides, and those that a type has under one name."""

from typing import NamedTuple

from hierarchynet.project.java_types import Type, erasure, is_same_erasure
from hierarchynet.project.scopes import KnownType, Method


class Overridden(NamedTuple):
    """The methods, nearest first. Unless `is_complete`, there may be others."""

    methods: tuple[Method, ...]
    is_complete: bool


def overridden_by(method: Method) -> Overridden:
    symbol, owner = method.symbol, method.owner
    if symbol.result is None or not symbol.modifiers.isdisjoint(("static", "private")):
        return Overridden((), is_complete=True)
    found: list[Method] = []
    is_complete = owner.has_known_ancestry
    for ancestor in owner.lineage[1:]:
        is_complete &= ancestor.lists_all_members
        verdicts = {
            each: has_same_signature(method, each, owner)
            for each in ancestor.methods.get(symbol.name, ())
            if _can_be_overridden(each, [method, *found])
        }
        matches = [each for each, verdict in verdicts.items() if verdict]
        doubtful = [each for each, verdict in verdicts.items() if verdict is None]
        if not matches and not found and len(doubtful) == 1 and "@Override" in symbol.modifiers:
            is_only = owner.knows_all_members and _has_no_rival(method, doubtful[0])
            matches = doubtful if is_only else []
        is_complete &= bool(matches) or not doubtful
        found += matches
    return Overridden(tuple(found), is_complete)


def methods_named(known: KnownType, name: str) -> list[Method]:
    """Returns its own and inherited methods, without those that they override or hide."""
    found: list[Method] = []
    for owner in sorted(known.lineage, key=lambda each: each.is_interface != known.is_interface):
        nearer = found.copy()
        for method in owner.methods.get(name, ()):
            modifiers = method.symbol.modifiers
            is_inherited = (
                known.inherits(modifiers, owner)
                and not (owner.is_interface and owner is not known and "static" in modifiers)
                and not (known.is_interface and owner.is_object and "public" not in modifiers)
            )
            if is_inherited and not any(_replaces(each, method, known) for each in nearer):
                found.append(method)
    return found


def has_same_signature(method: Method, other: Method, within: KnownType) -> bool | None:
    """Methods with one name and the same erasure either override or do not compile."""
    if method.symbol.is_misread or other.symbol.is_misread:
        return None
    if len(method.symbol.parameters) != len(other.symbol.parameters):
        return False
    own = _erased_parameters(method, within)
    verdicts = [
        [is_same_erasure(left, right) for left, right in zip(own, theirs, strict=True)]
        for theirs in (_erased_parameters(other, within), _erased_parameters(other, other.owner))
    ]
    if any(all(each) for each in verdicts):
        return True
    return False if all(False in each for each in verdicts) else None


def _erased_parameters(method: Method, within: KnownType) -> list[Type]:
    owner = within.supertypes.get(method.owner)
    return [erasure(each, owner.bindings if owner else None) for each in method.parameter_types]


def _can_be_overridden(method: Method, overriders: list[Method]) -> bool:
    """One with package access is also overridden by way of an overrider in its package."""
    modifiers = method.symbol.modifiers
    if "static" in modifiers or "private" in modifiers:
        return False
    if "protected" in modifiers:
        return not overriders[0].owner.is_interface
    packages = {each.file.package for each in overriders if method.owner in each.owner.lineage}
    return "public" in modifiers or method.file.package in packages


def _has_no_rival(method: Method, candidate: Method) -> bool:
    """Whether `@Override` can only mean the candidate, or what that overrides in turn."""
    return all(
        has_same_signature(method, each, method.owner) is False
        or has_same_signature(candidate, each, method.owner)
        for ancestor in method.owner.lineage[1:]
        for each in ancestor.methods.get(method.symbol.name, ())
        if each is not candidate
    )


def _replaces(nearer: Method, method: Method, within: KnownType) -> bool:
    """Of two unrelated abstract methods with different results, both stay."""
    if not has_same_signature(nearer, method, within):
        return False
    if method.owner in nearer.owner.lineage or "abstract" not in nearer.symbol.modifiers:
        return True
    return bool(is_same_erasure(erasure(nearer.result_type), erasure(method.result_type)))
