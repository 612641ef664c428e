"""Finds methods and constructors, and the Javadoc tags that their signatures call for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tree_sitter import Node, Query, Tree

from hierarchynet.java.bare_code import header_names
from hierarchynet.java.javadoc import doc_comment_nodes, tag_label
from hierarchynet.java.limits import OverLimitError
from hierarchynet.java.parsing import (
    COMMENTS,
    LANGUAGE,
    ancestors,
    find_all,
    leaves,
    nodes_around,
    parse,
    text_of,
    unqualified,
)
from hierarchynet.java.thrown import plainly_thrown
from hierarchynet.java.triple_slashes import MarkdownRule

CONSTRUCTORS = frozenset({"constructor_declaration", "compact_constructor_declaration"})
MEMBERS = CONSTRUCTORS | {"method_declaration", "annotation_type_element_declaration"}
TYPES = frozenset(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
ANNOTATIONS = frozenset({"annotation", "marker_annotation"})
OPENING, CLOSING = "class _ {", "\n}"  # around a lone member: a constructor parses only in a type
_HEADER_PARTS = ANNOTATIONS | {"modifiers", "type_parameters"}
_MEMBER_QUERY = Query(LANGUAGE, "".join(f"({kind}) @member " for kind in {*MEMBERS, "ERROR"}))

TagKind = Literal["param", "return", "throws"]


@dataclass(frozen=True)
class Tag:
    """A block tag, with the byte range of the name that it describes."""

    kind: TagKind
    name: str = ""
    start: int = 0
    end: int = 0

    @property
    def label(self) -> str:
        return tag_label(self.kind, self.name)


@dataclass(frozen=True)
class Member:
    """A method, constructor or annotation element, or a type's header posing as a constructor."""

    kind: str
    name_node: Node
    header: tuple[Node, ...]
    body: tuple[Node, ...]
    first_node: Node
    end: int
    markdown_rule: MarkdownRule = MarkdownRule.SENTENCES  # a `Document` sets its own

    @property
    def start(self) -> int:
        return self.first_node.start_byte

    @cached_property
    def name(self) -> str:
        return text_of(self.name_node)

    @property
    def is_constructor(self) -> bool:
        return self.kind in CONSTRUCTORS

    @property
    def is_type(self) -> bool:
        return self.first_node.type in TYPES

    @cached_property
    def owner(self) -> str:
        return self.name if self.is_type else owner_name(self.first_node)

    @cached_property
    def return_type(self) -> str:
        """Empty for a constructor."""
        before = (part for part in self.header if part.end_byte <= self.name_node.start_byte)
        return next((text_of(part) for part in before if _is_type(part)), "")

    @property
    def returns_nothing(self) -> bool:
        return self.return_type in ("", "void")

    @cached_property
    def modifiers(self) -> frozenset[str]:
        """The keywords, and the annotations by simple name, such as `@Override`."""
        parts = (part for part in self.header if part.type == "modifiers")
        return frozenset(
            "@" + unqualified(text_of(node.child_by_field_name("name")))
            if node.type in ANNOTATIONS
            else node.type
            for part in parts
            for node in part.children
        )

    @cached_property
    def declared_tags(self) -> tuple[Tag, ...]:
        """The tags that the header calls for, in Javadoc's order."""
        tags = [
            _tag("param", f"<{text_of(name)}>", name)
            for parameter in self._header_children("type_parameters")
            for name in parameter.children
            if name.type == "type_identifier"
        ]
        for part in self.header:
            if part.type == "formal_parameters":
                tags += [_tag("param", text_of(name), name) for name in _parameter_names(part)]
        if not self.returns_nothing:
            tags.append(Tag("return"))
        tags += [_tag("throws", _type_name(e), e) for e in self._header_children("throws")]
        return tuple({tag.label: tag for tag in tags}.values())

    @property
    def param_tags(self) -> list[Tag]:
        """The tags of its type parameters, named like `<T>`, and of its parameters."""
        return [tag for tag in self.declared_tags if tag.kind == "param"]

    @cached_property
    def comment_nodes(self) -> list[Node]:
        """Those of its doc comment, if it has one."""
        return doc_comment_nodes(self.first_node, self.markdown_rule)

    @cached_property
    def tags(self) -> tuple[Tag, ...]:
        """The tags of a complete comment: the declared ones, and what the body plainly throws."""
        tags = list(self.declared_tags)
        named = {unqualified(tag.name) for tag in tags if tag.kind == "throws"}
        own_end = min(unparsed_names(self.body), default=self.end)
        for thrown in plainly_thrown(self.body):
            name = _type_name(thrown)
            if thrown.start_byte < own_end and (simple := unqualified(name)) not in named:
                named.add(simple)
                tags.append(_tag("throws", name, thrown))
        return tuple(tags)

    def _header_children(self, kind: str) -> list[Node]:
        parts = (part for part in self.header if part.type == kind)
        return [node for part in parts for node in part.named_children if not node.is_extra]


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


def owner_name(node: Node) -> str:
    """Names the type around `node`; an anonymous class goes by the type that it extends."""
    for enclosing in ancestors(node.parent):
        if enclosing.type in TYPES:
            return text_of(enclosing.child_by_field_name("name"))
        if enclosing.type == "object_creation_expression":
            return unqualified(text_of(enclosing.child_by_field_name("type")).split("<")[0])
    return ""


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


def _tag(kind: TagKind, name: str, node: Node) -> Tag:
    return Tag(kind, name, node.start_byte, node.end_byte)


def _type_name(node: Node) -> str:
    """Spells a possibly qualified type without its annotations, comments and spaces."""
    names, pending = [], [node]
    while pending:
        part = pending.pop()
        inner = [c for c in part.named_children if c.type not in ANNOTATIONS and not c.is_extra]
        if inner:
            pending += reversed(inner)
        else:
            names.append("" if part.child_count else text_of(part))
    return ".".join(names)


def _parameter_names(parameters: Node) -> Iterator[Node]:
    """Reads the names from the tokens, which a list with errors has too."""
    for tokens in _split_at_commas(list(leaves(parameters))[1:-1]):
        names = [t for t in tokens if t.type in ("identifier", "type_identifier", "this")]
        if len(tokens) > 1 and names and text_of(names[-1]) not in ("this", ""):
            yield names[-1]


def _split_at_commas(tokens: Sequence[Node]) -> list[list[Node]]:
    """Groups the tokens outside all brackets by the commas between them."""
    groups: list[list[Node]] = [[]]
    parentheses = angles = 0
    for token in tokens:
        kind = token.type
        parentheses += (kind == "(") - (kind == ")")
        if not parentheses:
            angles += (kind == "<") - (kind == ">")
        if parentheses or angles:
            continue
        if kind == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return groups
