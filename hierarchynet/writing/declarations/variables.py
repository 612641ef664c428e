"""A field or a record's component, with what its type's code shows of it."""

from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from hierarchynet.project.symbols import FieldSymbol, TypeName
from hierarchynet.writing.declarations.owners import Owner, access_of
from hierarchynet.writing.declarations.phrases import simple
from hierarchynet.writing.declarations.uses import How, Uses
from hierarchynet.writing.declarations.values import shown, shown_expression

_CHANGES = (How.ASSIGNS, How.INCREMENTS, How.UPDATES)


@dataclass(frozen=True)
class Variable:
    symbol: FieldSymbol
    owner: Owner
    value: Node | None = None

    @property
    def name(self) -> str:
        return self.symbol.name

    @property
    def names(self) -> tuple[str, str]:
        """Its own and its owner's, either of which may mark it as a secret."""
        return self.name, self.owner.symbol.name

    @cached_property
    def type(self) -> TypeName:
        return simple(self.symbol.type)

    @cached_property
    def words(self) -> list[str]:
        return self.owner.names.words(self.name)

    @property
    def uses(self) -> Uses:
        return self.owner.uses.get(self.name, {})

    @property
    def is_static(self) -> bool:
        return "static" in self.symbol.modifiers

    @property
    def is_final(self) -> bool:
        return "final" in self.symbol.modifiers

    @property
    def is_changed(self) -> bool:
        """Whether a method of its type gives it another value."""
        changes = (use for how in _CHANGES for use in self.uses.get(how, ()))
        return any(not use.member.is_constructor for use in changes)

    @property
    def keeps_first_value(self) -> bool:
        """Whether it still has its declared value once its object has been made."""
        return self.name not in self.owner.changed_in_setup

    @cached_property
    def shown_value(self) -> str | None:
        return shown(self.value, *self.names) if self._may_quote() else None

    @property
    def shown_expression(self) -> str | None:
        return shown_expression(self.value, *self.names) if self._may_quote() else None

    def _may_quote(self) -> bool:
        return self.owner.shows_all_names(self.value, access_of(self.symbol.modifiers))

    def methods(self, how: How, detail: str | None = None) -> list[str]:
        """Those that use it so, and that its readers can see."""
        least = access_of(self.symbol.modifiers)
        uses = (use for use in self.uses.get(how, ()) if use.detail != "null")
        members = (use.member for use in uses if detail in (None, use.detail))
        visible = (each for each in members if self.owner.access_of(each) >= least)
        return list(dict.fromkeys(each.name for each in visible if not each.is_constructor))
