"""What those who can see a type can see of it."""

import re
from functools import cached_property

from hierarchynet.project.scopes import KnownType
from hierarchynet.project.symbols import CallableSymbol, TypeName
from hierarchynet.project.view import FileView
from hierarchynet.syntax.parsing import unqualified
from hierarchynet.writing.declarations.owners import Owner, access_of
from hierarchynet.writing.declarations.phrases import (
    MOST_LISTED,
    indefinite,
    introduced,
    is_plural,
    joined,
    simple,
)

_ACCESSOR = re.compile(r"(get|is|set)(?=[A-Z])")
_OF_OBJECT = frozenset({"equals", "hashCode", "toString", "clone", "finalize"})
_INCIDENTAL = frozenset({"Serializable", "Cloneable", "Object", ""})
_LOMBOK_GETTERS = frozenset({"@Data", "@Getter", "@Value"})
_SECONDARY = frozenset({"Comparable", "Closeable", "AutoCloseable", "Iterable"})


class Surface:
    def __init__(self, owner: Owner, view: FileView) -> None:
        self.owner, self.symbol, self.view = owner, owner.symbol, view
        self._least = min(access_of(self.symbol.modifiers), access_of(["protected"]))

    @cached_property
    def known(self) -> KnownType | None:
        return self.view.declared_type(self.owner.node)

    @cached_property
    def noun(self) -> str | None:
        return self.owner.names.type_noun(self.symbol.name)

    @property
    def thing(self) -> str | None:
        """Its name in words, if that names one thing."""
        return self.noun if self.noun and not is_plural(self.noun) else None

    @cached_property
    def supertypes(self) -> list[TypeName]:
        """The most telling first. One that has this type's own name keeps its package."""
        symbol = self.symbol
        written = [each for each in (symbol.superclass, *symbol.interfaces) if each]
        telling = [each for each in written if unqualified(each.name) not in _INCIDENTAL]
        named = [
            each if unqualified(each.name) == symbol.name else simple(each) for each in telling
        ]
        return sorted(named, key=lambda each: each.name in _SECONDARY)

    @cached_property
    def methods(self) -> list[CallableSymbol]:
        """Those that it adds, the public ones first."""
        added = (
            each
            for each in self.visible_methods
            if "@Override" not in each.modifiers and "@Deprecated" not in each.modifiers
        )
        return sorted(added, key=lambda each: -access_of(each.modifiers))

    @cached_property
    def method_names(self) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.methods))

    @cached_property
    def overrides(self) -> list[str]:
        marked = (each for each in self.visible_methods if "@Override" in each.modifiers)
        return list(dict.fromkeys(each.name for each in marked))

    @cached_property
    def operations(self) -> list[str]:
        """The methods that are no accessors."""
        return [each for each in self.method_names if not _ACCESSOR.match(each)]

    @cached_property
    def properties(self) -> list[str]:
        """The names of its visible fields, and of what its getters give."""
        least = 0 if _LOMBOK_GETTERS & self.symbol.modifiers else access_of(self.symbol.modifiers)
        fields = [
            each.name
            for each in self.symbol.fields
            if "static" not in each.modifiers and access_of(each.modifiers) >= least
        ]
        got = [
            each.name[3:] if each.name[4:5].isupper() else each.name[3].lower() + each.name[4:]
            for each in self.methods
            if re.match("get[A-Z]", each.name) and not each.parameters
            if "static" not in each.modifiers and str(each.result) != "void"
        ]
        return list(dict.fromkeys([*got, *fields]))

    @property
    def listed_properties(self) -> str:
        nouns = list(dict.fromkeys(filter(None, map(self.property_noun, self.properties))))
        if len(nouns) == len(self.properties) <= MOST_LISTED + 1:
            return joined(map(indefinite, nouns))
        if len(nouns) > 1:
            return f"properties such as its {joined(nouns[:MOST_LISTED])}"
        return introduced("property", self.properties).replace("propertys", "properties", 1)

    @cached_property
    def constants(self) -> list[str]:
        fields = (each for each in self.symbol.fields if {"static", "final"} <= each.modifiers)
        visible = (each.name for each in fields if self._is_visible(each.modifiers))
        return [each for each in visible if each != "serialVersionUID"]

    @property
    def nested_types(self) -> list[str]:
        return [each.name for each in self.symbol.types if self._is_visible(each.modifiers)]

    def property_noun(self, name: str) -> str | None:
        field = self.owner.fields.get(name)
        is_flag = field is not None and field.type.name.lower() == "boolean"
        return None if is_flag else self.owner.names.noun(name)

    def is_project_type(self, name: str) -> bool:
        found = self.view.type_named(name, self.owner.node)
        return found is not None and found.path is not None

    @cached_property
    def visible_methods(self) -> list[CallableSymbol]:
        written = (each for each in self.symbol.methods if not each.is_implicit)
        return [e for e in written if self._is_visible(e.modifiers) and e.name not in _OF_OBJECT]

    def _is_visible(self, modifiers: frozenset[str]) -> bool:
        return access_of(modifiers) >= self._least
