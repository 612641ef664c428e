"""Finds the fields and members of a type that have a comment above them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.java.javadoc import DocComment, doc_comment_before, read_doc_comment
from hierarchynet.java.members import MEMBERS
from hierarchynet.java.parsing import COMMENTS, text_of
from hierarchynet.java.triple_slashes import MarkdownRule

_FIELDS = frozenset({"field_declaration", "constant_declaration"})


class Note(NamedTuple):
    """The summary of a documented field, method or constructor."""

    name: str
    summary: str
    is_field: bool = False


@dataclass
class Commented:
    """Its comment is read on first use, and may prove to be no doc comment."""

    node: Node
    name: str
    is_field: bool
    rule: MarkdownRule

    @cached_property
    def doc(self) -> DocComment | None:
        comment = doc_comment_before(self.node, self.rule)
        return read_doc_comment(comment) if comment else None

    @property
    def summary(self) -> str:
        """Empty if there is none, or it is not all here, as with `{@inheritDoc}`."""
        return self.doc.summary if self.doc and "{@" not in self.doc.summary else ""


def note_of(source: Note | Commented) -> Note:
    return Note(source.name, source.summary, source.is_field)


def commented_in(type_body: Node, rule: MarkdownRule) -> Iterator[Commented]:
    previous = ""
    for node in type_body.named_children:
        kind = node.type
        if previous in COMMENTS and (kind in _FIELDS or kind in MEMBERS):
            named = node.child_by_field_name("declarator") or node
            name = text_of(named.child_by_field_name("name"))
            yield Commented(node, name, kind in _FIELDS, rule)
        previous = kind
