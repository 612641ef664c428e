"""Picks the comments elsewhere in a type that the code links to a member."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from tree_sitter import Node

from hierarchynet.javadoc.triple_slashes import MarkdownRule
from hierarchynet.project.commented import Commented, Note, commented_in, note_of
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.overloads import signature_of
from hierarchynet.syntax.simple_bodies import accessed_field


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
    def commented(self) -> list[Commented]:
        return list(commented_in(self._body, self._rule))

    @cached_property
    def index(self) -> "_Index":
        return _Index(self.commented)


def choose_context(member: Member, owner: str, notes: Iterable[Note], overloads: int) -> Context:
    """Keeps the note of a plain accessor's field, or of the overload that the member calls."""
    index = notes.of.index if isinstance(notes, _Beside) else _Index(notes)
    fields = islice(index.notes_for(accessed_field(member)), 1)
    return Context(owner, (*fields, *islice(index.notes_for(signature_of(member)), overloads)))


@dataclass(frozen=True)
class _Beside(Iterable[Note]):
    of: TypeNotes
    declaration: Node

    def __iter__(self) -> Iterator[Note]:
        others = (each for each in self.of.commented if each.node != self.declaration)
        return (note_of(each) for each in others if each.summary)


class _Index:
    """Notes, or the comments that may give them, by a field's name or a caller's signature."""

    def __init__(self, sources: Iterable[Note | Commented]) -> None:
        self._sources: defaultdict[str | None, list[Note | Commented]] = defaultdict(list)
        for source in sources:
            for key in (source.name,) if source.is_field else source.callers:
                self._sources[key].append(source)

    def notes_for(self, key: str | None) -> Iterator[Note]:
        return (note_of(each) for each in self._sources.get(key, ()) if each.summary)
