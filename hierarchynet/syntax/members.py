"""Finds methods and constructors, and the Javadoc tags that their signatures call for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node, Query, Tree

from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.bare_code import header_names
from hierarchynet.syntax.declarations import ANNOTATIONS, Declaration, spelled_type, tag_for
from hierarchynet.syntax.limits import OverLimitError
from hierarchynet.syntax.parsing import (
    COMMENTS,
    LANGUAGE,
    find_all,
    nodes_around,
    parse,
    text_of,
)

CONSTRUCTORS = frozenset({"constructor_declaration", "compact_constructor_declaration"})
MEMBERS = CONSTRUCTORS | {"method_declaration", "annotation_type_element_declaration"}
OPENING, CLOSING = "class _ {", "\n}"  # around a lone member: a constructor parses only in a type
_HEADER_PARTS = ANNOTATIONS | {"modifiers", "type_parameters"}
_MEMBER_QUERY = Query(LANGUAGE, "".join(f"({kind}) @member " for kind in {*MEMBERS, "ERROR"}))


@dataclass(frozen=True)
class Member(Declaration):
    """A callable: a method, a constructor or an annotation's element."""

    @property
    def is_constructor(self) -> bool:
        return self.kind in CONSTRUCTORS

    @cached_property
    def return_type(self) -> str:
        """Empty for a constructor."""
        before = (part for part in self.header if part.end_byte <= self.name_node.start_byte)
        return next((text_of(part) for part in before if _is_type(part)), "")

    @property
    def returns_nothing(self) -> bool:
        return self.return_type in ("", "void")

    def _header_tags(self) -> list[Tag]:
        result = [] if self.returns_nothing else [Tag("return")]
        thrown = [tag_for("throws", spelled_type(e), e) for e in self._header_children("throws")]
        return super()._header_tags() + result + thrown


def members(tree: Tree) -> list[Member]:
    """Returns every member of a file in source order, those of local classes too."""
    found = (
        member for node in find_all(_MEMBER_QUERY, tree.root_node) for member in members_of(node)
    )
    return sorted(found, key=lambda member: member.start)


def member_at(tree: Tree, offset: int) -> Member | None:
    """Returns the innermost member that holds the byte at `offset`."""
    for node in nodes_around(tree.root_node, offset, offset):
        for member in members_of(node):
            if member.start <= offset < member.end:
                return member
    return None


def parse_member(code: str) -> Member | None:
    """Parses one method or constructor that stands outside any file; None past the limits too."""
    try:
        return member_at(parse((OPENING + code + CLOSING).encode()), len(OPENING))
    except OverLimitError:
        return None


def members_of(node: Node) -> Iterator[Member]:
    """Yields the member that `node` is, or those among the loose parts of an error."""
    if node.is_error:
        yield from _unfinished_members(node.children)
    elif node.type in MEMBERS and (name := node.child_by_field_name("name")) and name.text:
        body = node.child_by_field_name("body")
        header = [part for part in node.children if part != body and part.type not in COMMENTS]
        if node.type == "compact_constructor_declaration":
            record = node.parent.parent if node.parent else None
            header += record.children_by_field_name("parameters") if record else []
        yield Member(node.type, name, tuple(header), (body,) if body else (), node, node.end_byte)


def unparsed_names(parts: Sequence[Node]) -> list[int]:
    """Where these adjacent nodes name members that an error has left without a node."""
    if len(parts) < 2 and not any(part.has_error for part in parts):
        return []
    nodes = (node for part in parts for node in find_all(_MEMBER_QUERY, part) if not node.is_error)
    found = {name.start_byte for node in nodes for name in node.children_by_field_name("name")}
    start, text = parts[0].start_byte, bytearray()
    for part in parts:
        text += b"\n" * (part.start_byte - start - len(text)) + (part.text or b"")
    return [start + at for at in header_names(bytes(text)) if start + at not in found]


def _unfinished_members(parts: list[Node]) -> Iterator[Member]:
    """Finds headers among the loose parts of half-typed code. Each body runs to the next one."""
    end = len(parts)
    for index in reversed(range(1, end - 1)):
        name = parts[index - 1]
        brace = index + 1 + (parts[index + 1].type == "throws")
        if (name.type, parts[index].type) != ("identifier", "formal_parameters") or brace >= end:
            continue
        first = index - 1
        while first and (parts[first - 1].type in _HEADER_PARTS or _is_type(parts[first - 1])):
            first -= 1
        if parts[brace].type == "{" and parts[first - 1].type != "record":
            header, body = tuple(parts[first:brace]), tuple(parts[brace:end])
            kind = "method" if any(map(_is_type, header)) else "constructor"
            yield Member(f"{kind}_declaration", name, header, body, header[0], body[-1].end_byte)
            end = first


def _is_type(node: Node) -> bool:
    return node.type.endswith(("_type", "type_identifier"))
