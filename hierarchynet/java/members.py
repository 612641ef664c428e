"""Finds methods and constructors, and the Javadoc tags that their signatures call for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tree_sitter import Node, Query, Tree

from hierarchynet.java.parsing import (
    COMMENTS,
    LANGUAGE,
    ancestors,
    find_all,
    leaves,
    parse,
    text_of,
)

CONSTRUCTORS = frozenset({"constructor_declaration", "compact_constructor_declaration"})
MEMBERS = CONSTRUCTORS | {"method_declaration", "annotation_type_element_declaration"}
TYPES = frozenset(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
ANNOTATIONS = frozenset({"annotation", "marker_annotation"})
_MEMBER_QUERY = Query(LANGUAGE, "[{}] @member".format(" ".join(f"({kind})" for kind in MEMBERS)))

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
        return f"@{self.kind} {self.name}".rstrip()


@dataclass(frozen=True)
class Member:
    """A method, constructor or annotation element."""

    kind: str
    name_node: Node
    header: tuple[Node, ...]
    body: tuple[Node, ...]
    first_node: Node
    end: int

    @property
    def start(self) -> int:
        return self.first_node.start_byte

    @property
    def name(self) -> str:
        return text_of(self.name_node)

    @property
    def is_constructor(self) -> bool:
        return self.kind in CONSTRUCTORS

    @property
    def owner(self) -> str:
        return owner_name(self.first_node)

    @property
    def tags(self) -> tuple[Tag, ...]:
        """The tags of a complete comment, in Javadoc's order."""
        tags = [
            _tag("param", f"<{text_of(name)}>", name)
            for parameter in self._header_children("type_parameters")
            for name in parameter.children
            if name.type == "type_identifier"
        ]
        for part in self.header:
            if part.type == "formal_parameters":
                tags += [_tag("param", text_of(name), name) for name in _parameter_names(part)]
        if not self.is_constructor and all(part.type != "void_type" for part in self.header):
            tags.append(Tag("return"))
        tags += [_tag("throws", _type_name(e), e) for e in self._header_children("throws")]
        return tuple({tag.label: tag for tag in tags}.values())

    def _header_children(self, kind: str) -> list[Node]:
        parts = (part for part in self.header if part.type == kind)
        return [node for part in parts for node in part.named_children if not node.is_extra]


def members(tree: Tree) -> list[Member]:
    """Returns every member of a file in source order, those of local classes too."""
    found = (_member(node) for node in find_all(_MEMBER_QUERY, tree.root_node))
    return [member for member in found if member]


def member_at(tree: Tree, offset: int) -> Member | None:
    """Returns the innermost member that holds the byte at `offset`."""
    for node in ancestors(tree.root_node.descendant_for_byte_range(offset, offset)):
        if node.type in MEMBERS:
            return _member(node)
    return None


def parse_member(code: str) -> Member | None:
    """Parses the text of one method or constructor that stands outside any file."""
    prefix = b"class _ {"
    return member_at(parse(prefix + code.encode() + b"\n}"), len(prefix))


def owner_name(node: Node) -> str:
    """Names the type around `node`; an anonymous class goes by the type that it extends."""
    for enclosing in ancestors(node.parent):
        if enclosing.type in TYPES:
            return text_of(enclosing.child_by_field_name("name"))
        if enclosing.type == "object_creation_expression":
            return text_of(enclosing.child_by_field_name("type")).split("<")[0].split(".")[-1]
    return ""


def _member(node: Node) -> Member | None:
    name = node.child_by_field_name("name")
    if name is None or name.is_missing:
        return None
    body = node.child_by_field_name("body")
    header = [child for child in node.children if child != body and child.type not in COMMENTS]
    if node.type == "compact_constructor_declaration":
        record = node.parent.parent if node.parent else None
        header += record.children_by_field_name("parameters") if record else []
    return Member(node.type, name, tuple(header), (body,) if body else (), node, node.end_byte)


def _tag(kind: TagKind, name: str, node: Node) -> Tag:
    return Tag(kind, name, node.start_byte, node.end_byte)


def _type_name(node: Node) -> str:
    """Spells a possibly qualified type without its annotations, comments and spaces."""
    if not node.child_count:
        return text_of(node)
    return ".".join(
        _type_name(child)
        for child in node.named_children
        if child.type not in ANNOTATIONS and not child.is_extra
    )


def _parameter_names(parameters: Node) -> Iterator[Node]:
    """Reads the names from the tokens, as the grammar loses `String @A ... names`."""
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
