"""What can have a doc comment. Methods and constructors are in `members`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from hierarchynet.javadoc.tags import Tag, TagKind
from hierarchynet.javadoc.triple_slashes import MarkdownRule
from hierarchynet.syntax.comments import doc_comment_nodes
from hierarchynet.syntax.parsing import ancestors, leaves, text_of, unqualified

TYPES = frozenset(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
ANNOTATIONS = frozenset({"annotation", "marker_annotation"})
FIELDS = frozenset({"field_declaration", "constant_declaration"})


@dataclass(frozen=True)
class Declaration:
    """One with members of its own ends at the brace before them, and they are not its `body`."""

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

    @cached_property
    def owner(self) -> str:
        return owner_name(self.first_node)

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
        return tuple({tag.label: tag for tag in self._header_tags()}.values())

    def _header_tags(self) -> list[Tag]:
        tags = [
            tag_for("param", f"<{text_of(name)}>", name)
            for parameter in self._header_children("type_parameters")
            for name in parameter.children
            if name.type == "type_identifier"
        ]
        for part in self.header:
            if part.type == "formal_parameters":
                tags += [tag_for("param", text_of(name), name) for name in _parameter_names(part)]
        return tags

    @property
    def param_tags(self) -> list[Tag]:
        """The tags of its type parameters, named like `<T>`, and of its parameters."""
        return [tag for tag in self.declared_tags if tag.kind == "param"]

    @cached_property
    def comment_nodes(self) -> list[Node]:
        """Those of its doc comment, if it has one."""
        return doc_comment_nodes(self.first_node, self.markdown_rule)

    def _header_children(self, kind: str) -> list[Node]:
        parts = (part for part in self.header if part.type == kind)
        return [node for part in parts for node in part.named_children if not node.is_extra]


@dataclass(frozen=True)
class RecordComponent(Declaration):
    """It is described by a `@param` of its record."""


@dataclass(frozen=True)
class TypeDeclaration(Declaration):
    @property
    def is_record(self) -> bool:
        return self.kind == "record_declaration"

    @cached_property
    def components(self) -> dict[str, RecordComponent]:
        """A record's, by name."""
        return {
            text_of(name): RecordComponent(
                node.type, name, tuple(node.children), (), node, node.end_byte
            )
            for node in self._header_children("formal_parameters")
            if (name := (node.child_by_field_name("name") or _declarator_name(node)))
        }


@dataclass(frozen=True)
class FieldDeclaration(Declaration):
    """Its `body` has a declarator for each name in `int x, y;`, and its name is the first."""


@dataclass(frozen=True)
class EnumConstant(Declaration):
    pass


@dataclass(frozen=True)
class PackageDeclaration(Declaration):
    pass


@dataclass(frozen=True)
class ModuleDeclaration(Declaration):
    pass


def owner_name(node: Node) -> str:
    """Names the type around `node`; an anonymous class goes by the type that it extends."""
    for enclosing in ancestors(node.parent):
        if enclosing.type in TYPES:
            return text_of(enclosing.child_by_field_name("name"))
        if enclosing.type == "object_creation_expression":
            return unqualified(text_of(enclosing.child_by_field_name("type")).split("<")[0])
    return ""


def tag_for(kind: TagKind, name: str, node: Node) -> Tag:
    return Tag(kind, name, node.start_byte, node.end_byte)


def spelled_type(node: Node) -> str:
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


def _declarator_name(parameter: Node) -> Node | None:
    """That of `String... names`."""
    declarators = (part for part in parameter.children if part.type == "variable_declarator")
    return next((each.child_by_field_name("name") for each in declarators), None)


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
