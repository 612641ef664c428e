"""What is read once about a file and each of its types, for all the declarations in them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from weakref import WeakKeyDictionary

from tree_sitter import Node

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.reading import members_of as body_of
from hierarchynet.project.reading import read_type
from hierarchynet.project.symbols import Comments, FieldKind, FieldSymbol, TypeKind, TypeSymbol
from hierarchynet.syntax.declarations import FIELDS, TYPES, Declaration
from hierarchynet.syntax.members import MEMBERS, members_of
from hierarchynet.syntax.parsing import ancestors, text_of
from hierarchynet.text.words import split_identifier
from hierarchynet.writing.declarations.first_values import changed_in_setup
from hierarchynet.writing.declarations.phrases import Names, code, is_plural
from hierarchynet.writing.declarations.uses import Uses, uses_in
from hierarchynet.writing.declarations.values import constant_named
from hierarchynet.writing.declarations.word_lists import (
    ACTIONS,
    ALSO_NOUNS,
    NOUNS,
    PARTICLES,
    SPELLED_OUT,
    words,
)

_ACCESS = {"public": 3, "protected": 2, "private": 0}
_LONGEST_OWNER = 2  # words
_NAME = re.compile(r'"[^"]*"|[\w$]+')
_ONLY_VERBS = ACTIONS - ALSO_NOUNS - NOUNS
_NO_AGENTS = words("author color error header member number order owner peer server user vector")


def access_of(modifiers: Iterable[str]) -> int:
    """Grows with the number of those who can see a member."""
    return next((_ACCESS[each] for each in modifiers if each in _ACCESS), 1)


class Owner:
    """A type of the file. It knows nothing of other files, so it never goes out of date."""

    def __init__(
        self, node: Node, symbol: TypeSymbol, names: Names, quotes_people: bool = True
    ) -> None:
        self.node, self.symbol, self.names = node, symbol, names
        self.quotes_people = quotes_people

    @cached_property
    def by_code_alone(self) -> "Owner":
        """The same type, to be described without its notes and comments."""
        return Owner(self.node, self.symbol, self.names, quotes_people=False)

    @cached_property
    def changed_in_setup(self) -> set[str]:
        return changed_in_setup(body_of(self.node))

    @cached_property
    def fields(self) -> dict[str, FieldSymbol]:
        return {each.name: each for each in self.symbol.fields}

    @cached_property
    def constants(self) -> list[str]:
        """An enum's."""
        return [each.name for each in self.symbol.fields if each.kind is FieldKind.ENUM_CONSTANT]

    @cached_property
    def uses(self) -> dict[str, Uses]:
        nodes = (node for node in body_of(self.node) if node.type in MEMBERS)
        return uses_in([member for node in nodes for member in members_of(node)])

    @cached_property
    def initialized_with(self) -> dict[str, list[str]]:
        """For each constant, the fields that start with its value and may get another."""
        found: dict[str, list[str]] = {}
        for node in body_of(self.node):
            for each in node.children_by_field_name("declarator") if node.type in FIELDS else ():
                name, value = (each.child_by_field_name(part) for part in ("name", "value"))
                field = self.fields.get(text_of(name))
                is_kept = field and field.name not in self.changed_in_setup
                if field and is_kept and "final" not in field.modifiers and constant_named(value):
                    found.setdefault(text_of(value), []).append(field.name)
        return found

    @property
    def is_builder(self) -> bool:
        """Its fields describe what it builds, and not itself."""
        return self.symbol.name.endswith("Builder")

    @cached_property
    def this(self) -> str:
        """How a field's sentence refers to the object that has it."""
        if not (name := self.symbol.name):
            return "this object"
        name = name.removesuffix("Impl").removeprefix("Abstract") or name
        said = (self.names.type_noun(name) or "").split()
        if said[1:] and said[0] in _ONLY_VERBS and not self.is_agent:  # `GetValue` is no value
            said = []
        if len(said) > 1 and said[0].isupper():
            said = said[1:] if len(said) > 2 or said[1] in NOUNS else []
        if 0 < len(said) <= _LONGEST_OWNER and not is_plural(said[-1]) and not self.is_builder:
            return f"this {' '.join(said)}"
        *before, head = self.names.words(name) or [""]
        is_head = head in NOUNS and (
            self.is_builder or (bool(said) and PARTICLES.isdisjoint(before))
        )
        return f"this {head if is_head else code(self.symbol.name)}"

    @cached_property
    def is_agent(self) -> bool:
        """Whether it works on other things, so that its fields may well describe those."""
        parts = split_identifier(self.symbol.name.partition("_")[0].removesuffix("Impl")) or ("",)
        is_doer = parts[-1].endswith(("er", "or", "factory")) and parts[-1] not in _NO_AGENTS
        is_task = not {parts[0], parts[-1]}.isdisjoint(("test", "benchmark", "generate", "example"))
        return is_doer or is_task

    def shows_all_names(self, value: Node | None, access: int) -> bool:
        """Whether those with that access can see each of its members that a value names."""
        return all(
            self._access.get(each, access) >= access for each in _NAME.findall(text_of(value))
        )

    @cached_property
    def _access(self) -> dict[str, int]:
        groups = self.symbol.types, self.symbol.methods, self.symbol.fields
        return {each.name: access_of(each.modifiers) for group in groups for each in group}

    def is_in_family(self, name: str) -> bool:
        """Whether a constant is one of several like `TYPE_STRING`, whose first word is the noun."""
        parts = split_identifier(name) or ("",)
        first, last = parts[0], parts[-1]
        firsts, lasts = self._constants_words
        least = 2 if SPELLED_OUT.get(first, first) in NOUNS else 3
        return (
            first not in ("default", "max", "min") and firsts[first] >= least and lasts[last] == 1
        )

    @cached_property
    def _constants_words(self) -> tuple[Counter[str], Counter[str]]:
        constants = (each for each in self.symbol.fields if "static" in each.modifiers)
        names = [parts for each in constants if (parts := split_identifier(each.name))]
        return Counter(each[0] for each in names), Counter(each[-1] for each in names)

    def access_of(self, member: Declaration) -> int:
        is_open = self.symbol.kind in (TypeKind.INTERFACE, TypeKind.ANNOTATION)
        return 3 if is_open and "private" not in member.modifiers else access_of(member.modifiers)


_FILES: WeakKeyDictionary[ProjectDocument, tuple[Names, dict[int, Owner]]] = WeakKeyDictionary()


def owner_at(document: ProjectDocument, node: Node | None) -> Owner | None:
    """The innermost type that is, or is around, `node`."""
    if document not in _FILES:
        _FILES[document] = Names(document.source), {}
    names, owners = _FILES[document]
    found = next(filter(_is_type, ancestors(node)), None)
    if found is not None and found.id not in owners:
        known = document.view.declared_type(found)
        symbol = known.symbol if known else read_type(found, Comments())
        owners[found.id] = Owner(found, symbol, names)
    return None if found is None else owners[found.id]


def _is_type(node: Node) -> bool:
    if node.type == "class_body":
        return node.parent is not None and node.parent.type not in TYPES
    return node.type in TYPES
