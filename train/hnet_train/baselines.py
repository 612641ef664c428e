"""Summaries and tag descriptions that need no model."""

from collections.abc import Iterable

from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.commented import Note
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import unqualified
from hierarchynet.text.words import split_identifier


def name_template(member: Member) -> str:
    words = split_identifier(member.name) or (member.name,)
    if member.is_constructor:
        return f"creates a new {' '.join(words)}."
    verb = "return" if words[0] in ("get", "is") else words[0]
    return f"{verb}s the {' '.join(words[1:])}."


def nearest_neighbour(member: Member, notes: Iterable[Note]) -> str:
    """The summary of the member whose name has the largest share of words in common."""
    ours = set(split_identifier(member.name))

    def overlap(note: Note) -> float:
        theirs = set(split_identifier(note.name))
        return len(ours & theirs) / (len(ours | theirs) or 1)

    nearest = max((note for note in notes if not note.is_field), key=overlap, default=None)
    return nearest.summary if nearest and overlap(nearest) else name_template(member)


def tag_template(member: Member, tag: Tag) -> str:
    words = split_identifier(member.name if tag.kind == "return" else unqualified(tag.name))
    if tag.kind == "return" and len(words) > 1 and words[0] in ("get", "is"):
        words = words[1:]
    return " ".join(("the", *words))
