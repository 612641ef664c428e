"""Picks the comments elsewhere in a file that help to describe a member."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from tree_sitter import Node

from hierarchynet.java.commented import Commented, Note, commented_in, note_of
from hierarchynet.java.name_index import NameIndex
from hierarchynet.java.triple_slashes import MarkdownRule

_LEFT_OUT = -1.0


@dataclass(frozen=True)
class Context:
    """What the model sees of a file besides the member itself."""

    owner: str = ""
    notes: tuple[Note, ...] = ()


class TypeNotes:
    """The comments of one type. Nothing is read until a member's context calls for it."""

    def __init__(self, body: Node, rule: MarkdownRule) -> None:
        self._body, self._rule = body, rule

    def beside(self, declaration: Node) -> Iterable[Note]:
        """Returns the notes of the others. `choose_context` searches these without reading all."""
        return _Beside(self, declaration)

    @cached_property
    def positions(self) -> dict[Node, int]:
        return {each.node: position for position, each in enumerate(self.commented)}

    @cached_property
    def commented(self) -> list[Commented]:
        return list(commented_in(self._body, self._rule))

    @cached_property
    def pool(self) -> "_Pool":
        return _Pool(self.commented)


def choose_context(
    name: str,
    owner: str,
    identifiers: Set[str],
    notes: Iterable[Note],
    member_notes: int,
    least_overlap: float,
) -> Context:
    """Keeps the nearest-named field among `identifiers`, and the nearest-named members."""
    if isinstance(notes, _Beside):
        pool, own = notes.of.pool, notes.of.positions.get(notes.declaration)
    else:
        pool, own = _Pool(list(notes)), None
    if not pool.sources:
        return Context(owner)
    overlaps = pool.names.overlaps(name)
    if own is not None:
        overlaps[own] = _LEFT_OUT
    fields = pool.nearest(overlaps, pool.fields_among(identifiers), least_overlap)
    members = pool.nearest(overlaps, pool.is_member, least_overlap)
    return Context(owner, (*islice(fields, 1), *islice(members, member_notes)))


@dataclass(frozen=True)
class _Beside(Iterable[Note]):
    of: TypeNotes
    declaration: Node

    def __iter__(self) -> Iterator[Note]:
        others = (each for each in self.of.commented if each.node != self.declaration)
        return (note_of(each) for each in others if each.summary)


class _Pool:
    """Notes, or the comments that may give them, in source order."""

    def __init__(self, sources: Sequence[Note | Commented]) -> None:
        self.sources = sources
        self.names = NameIndex([each.name for each in sources])
        self.is_member = np.array([not each.is_field for each in sources], dtype=bool)
        self._fields: dict[str, list[int]] = {}
        for position, each in enumerate(sources):
            if each.is_field:
                self._fields.setdefault(each.name, []).append(position)

    def fields_among(self, identifiers: Set[str]) -> NDArray[np.bool_]:
        chosen = np.zeros_like(self.is_member)
        chosen[[position for name in identifiers for position in self._fields.get(name, ())]] = True
        return chosen

    def nearest(
        self, overlaps: NDArray[np.float64], among: NDArray[np.bool_], least: float
    ) -> Iterator[Note]:
        """The earlier of two that are as near comes first."""
        overlaps = np.where(among, overlaps, _LEFT_OUT)
        while overlaps[position := int(overlaps.argmax())] >= least:
            overlaps[position] = _LEFT_OUT
            if self.sources[position].summary:
                yield note_of(self.sources[position])
            else:
                self.is_member[position] = False  # so that no later search stops at it
