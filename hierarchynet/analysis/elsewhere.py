"""Asks a project about the calls and fields that a member's own file does not declare."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hierarchynet.analysis.flow.tree import Syntax
from hierarchynet.analysis.java_types import IMMUTABLE, PRIMITIVES, collection_kind, spelled
from hierarchynet.analysis.surroundings import File, Method
from hierarchynet.project import scopes
from hierarchynet.project.symbols import TypeName
from hierarchynet.project.view import FileView
from hierarchynet.syntax.limits import OverLimitError
from hierarchynet.syntax.members import Member, members
from hierarchynet.syntax.parsing import parse

# To read a body means to parse its file, which is worth it only for what looks like a check.
_CHECK = re.compile(r"(?i)check|requir|valid|assert|ensure|verify|precondition")
_MAX_FILE_BYTES = 60_000


class Callee(NamedTuple):
    result: str = ""
    throws: tuple[str, ...] = ()
    method: Method | None = None


class Elsewhere:
    def __init__(self, view: FileView, file: File) -> None:
        self._view, self._root = view, file.root

    def callee(self, call: Syntax) -> Callee:
        node = self._root.descendant_for_byte_range(call.start, call.end)
        if node is None or (resolved := self._view.call(node)) is None:
            return Callee()
        symbol = resolved.callee.symbol
        throws = tuple(each.name for each in symbol.throws)
        return Callee(_plain(symbol.result), throws, self._body(resolved.callee))

    def field_type(self, name: Syntax) -> str:
        node = self._root.descendant_for_byte_range(name.start, name.end)
        field = self._view.field(node) if node else None
        return _plain(field.symbol.type) if field else ""

    def _body(self, callee: scopes.Method) -> Method | None:
        symbol = callee.symbol
        if "static" not in symbol.modifiers or not _CHECK.search(
            callee.owner.symbol.name + symbol.name
        ):
            return None
        if len(source := self._view.source_of(callee)) > _MAX_FILE_BYTES:
            return None
        return _methods_in(source).get((symbol.name, symbol.line))


def _plain(declared: TypeName | None) -> str:
    """Only a type that means the same in every file, and has no type variable."""
    if declared is None:
        return ""
    name = spelled(declared.name)
    if name in PRIMITIVES or name in IMMUTABLE:
        return name + "[]" * declared.dimensions
    is_collection = declared.arguments and not declared.dimensions and collection_kind(name + "<>")
    return f"{name}<?>" if is_collection else ""


@lru_cache(maxsize=8)
def _methods_in(source: bytes) -> dict[tuple[str, int], Method | None]:
    """By name and line. Two that share both are left out."""
    found: list[Member] = []
    with suppress(OverLimitError):
        found = members(parse(source))
    methods: dict[tuple[str, int], Method | None] = {}
    for member in found:
        key = member.name, member.name_node.start_point.row + 1
        methods[key] = None if key in methods else Method(member)
    return methods
