"""What a method and its context say, for lines to be checked against."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.hcr.features import lexicon_of
from hierarchynet.hcr.representation import Hcr
from hierarchynet.javadoc.tags import Part
from hierarchynet.project.context import Context
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.overriding import is_overridable
from hierarchynet.syntax.simple_bodies import returned_value
from hierarchynet.text.opposites import sides_of
from hierarchynet.text.sentences import to_words
from hierarchynet.text.words import split_identifier, stem
from hierarchynet.writing.secret_literals import SecretLiterals

_BOOLEAN = re.compile(r"[bB]oolean(?![\w\[])")  # also in a wrapper, such as a future
_ABBREVIATION_LENGTHS = range(3, 7)


class Words:
    def __init__(self, words: Iterable[str]) -> None:
        self.exact = frozenset(words)
        self.stems = frozenset(map(stem, self.exact))

    def __contains__(self, word: str) -> bool:
        """Another form of the word counts, and so does "init" for "initializes"."""
        return stem(word) in self.stems or any(
            word[:length] in self.exact for length in _ABBREVIATION_LENGTHS
        )


class NoteFacts(NamedTuple):
    """A comment in the context: a field's, or else an overload's."""

    words: Words
    is_field: bool


def is_said(name_word: str, words: Iterable[str]) -> bool:
    """Whether a line has that word of a name, in another form, spelled out, or by a synonym."""
    alike = sides_of(name_word).alike
    return any(stem(word) in alike or word.startswith(name_word) for word in words)


class Facts:
    def __init__(self, member: Member, hcr: Hcr, context: Context) -> None:
        self.member, self.context = member, context
        self.lexicon = lexicon_of(hcr, context)
        self.name = split_identifier(member.name)
        header = hcr.subtrees[0]
        in_header = (node.token for node in hcr.nodes if node.vertex == header)
        self.signature = Words((*in_header, *split_identifier(context.owner)))
        self.body = Words(node.token for node in hcr.nodes if node.vertex > header)
        self.code = Words(self.signature.exact | self.body.exact)
        self.returns_boolean = bool(_BOOLEAN.search(member.return_type))
        self.is_overridable = is_overridable(member)
        self.secrets = SecretLiterals(member)

    def name_of(self, tag: Part) -> tuple[str, ...]:
        """The words of the name that a line describes."""
        return split_identifier(tag.name) if tag.name else self.name

    @cached_property
    def stems(self) -> frozenset[str]:
        """Of the code and its context."""
        return Words(self.lexicon.words | self.code.exact).stems

    @cached_property
    def condition(self) -> Node | None:
        """What a boolean method returns, if that is all that it does."""
        return returned_value(self.member) if self.returns_boolean else None

    @cached_property
    def notes(self) -> list[NoteFacts]:
        return [NoteFacts(Words(to_words(n.summary)), n.is_field) for n in self.context.notes]
