"""Picks the comments elsewhere in a file that help to describe a member."""

import heapq
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.java.javadoc import doc_comment_before, read_doc_comment
from hierarchynet.java.members import MEMBERS
from hierarchynet.java.parsing import text_of
from hierarchynet.text.words import split_identifier

_FIELDS = frozenset({"field_declaration", "constant_declaration"})


class Note(NamedTuple):
    """The summary of a documented field, method or constructor."""

    name: str
    summary: str
    is_field: bool = False


@dataclass(frozen=True)
class Context:
    """What the model sees of a file besides the member itself."""

    owner: str = ""
    notes: tuple[Note, ...] = ()


def notes_in(type_body: Node) -> Iterator[tuple[Node, Note]]:
    """Yields the documented declarations of one type, each with its note."""
    for node in type_body.named_children:
        is_field = node.type in _FIELDS
        if (is_field or node.type in MEMBERS) and (comment := doc_comment_before(node)):
            named = node.child_by_field_name("declarator") or node
            summary = _summary_of(comment)
            if summary and "{@" not in summary:
                yield node, Note(text_of(named.child_by_field_name("name")), summary, is_field)


def choose_context(
    name: str,
    owner: str,
    identifiers: Set[str],
    notes: Iterable[Note],
    member_notes: int,
    least_overlap: float,
) -> Context:
    """Keeps the nearest-named field among `identifiers`, and the nearest-named members."""
    notes = list(notes)
    fields = nearest_notes(name, (n for n in notes if n.is_field and n.name in identifiers), 1)
    members = nearest_notes(name, (n for n in notes if not n.is_field), member_notes)
    close = (note for note in fields + members if name_overlap(name, note.name) >= least_overlap)
    return Context(owner, tuple(close))


def nearest_notes(name: str, notes: Iterable[Note], count: int) -> list[Note]:
    return heapq.nlargest(count, notes, key=lambda note: name_overlap(name, note.name))


def name_overlap(first: str, second: str) -> float:
    """The Jaccard index of two names' words."""
    ours, theirs = _words(first), _words(second)
    shared = len(ours & theirs)
    return shared and shared / (len(ours) + len(theirs) - shared)


@lru_cache(maxsize=1 << 16)
def _words(name: str) -> frozenset[str]:
    return frozenset(split_identifier(name))


@lru_cache(maxsize=4096)
def _summary_of(comment: str) -> str:
    return read_doc_comment(comment).summary
