"""Finds the fields and members of a type that have a comment above them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from tree_sitter import Node

from hierarchynet.javadoc.reading import DocComment, read_doc_comment
from hierarchynet.javadoc.triple_slashes import MarkdownRule
from hierarchynet.syntax.comments import doc_comment_before
from hierarchynet.syntax.declarations import FIELDS
from hierarchynet.syntax.members import MEMBERS, Member, members_of
from hierarchynet.syntax.overloads import delegating_callers, signature_of
from hierarchynet.syntax.parsing import COMMENTS, text_of
from hierarchynet.text.words import split_identifier, stem


class Note(NamedTuple):
    """The summary of a documented field, method or constructor."""

    name: str
    summary: str
    is_field: bool = False
    callers: tuple[str, ...] = ()  # signatures of the delegating overloads that it also describes

    @classmethod
    def from_json(cls, row: Sequence[Any]) -> Self:
        return cls(*row)._replace(callers=tuple(*row[3:]))


@dataclass
class Commented:
    """Its comment is read on first use, and may prove to be no doc comment."""

    node: Node
    name: str
    is_field: bool
    rule: MarkdownRule
    delegating: Sequence[Member]

    @cached_property
    def doc(self) -> DocComment | None:
        comment = doc_comment_before(self.node, self.rule)
        return read_doc_comment(comment) if comment else None

    @property
    def summary(self) -> str:
        """Empty if there is none, or it is not all here, as with `{@inheritDoc}`."""
        return self.doc.summary if self.doc and "{@" not in self.doc.summary else ""

    @cached_property
    def callers(self) -> tuple[str, ...]:
        """Leaves out an overload that lacks a parameter of which the summary speaks.

        Words never travel the other way, as a caller's comment tells of the defaults that it adds.
        """
        if not self.delegating:
            return ()
        ours = _parameter_stems(next(members_of(self.node)))
        said = ours & _stems(re.findall(r"\w+", self.summary))
        fitting = (each for each in self.delegating if said <= _parameter_stems(each))
        return tuple(map(signature_of, fitting))


def _parameter_stems(member: Member) -> set[str]:
    return _stems(tag.name for tag in member.param_tags)


def _stems(names: Iterable[str]) -> set[str]:
    return {stem(word) for name in names for word in split_identifier(name)}


def note_of(source: Note | Commented) -> Note:
    return Note(source.name, source.summary, source.is_field, source.callers)


def commented_in(type_body: Node, rule: MarkdownRule) -> Iterator[Commented]:
    """Leaves out `int x, y;`, whose comment describes neither alone."""
    previous, callers = "", delegating_callers(type_body)
    for node in type_body.named_children:
        kind = node.type
        if previous in COMMENTS and (kind in FIELDS or kind in MEMBERS):
            named, *others = node.children_by_field_name("declarator") or [node]
            if not others:
                name = text_of(named.child_by_field_name("name"))
                yield Commented(node, name, kind in FIELDS, rule, callers.get(node, ()))
        previous = kind
