"""Summaries and tag descriptions that need no model."""

from collections.abc import Iterable

from hierarchynet.java.context import Note, name_overlap, nearest_notes
from hierarchynet.java.members import Member, Tag
from hierarchynet.text.words import split_identifier


def name_template(member: Member) -> str:
    words = split_identifier(member.name) or (member.name,)
    if member.is_constructor:
        return f"creates a new {' '.join(words)}."
    verb = "return" if words[0] in ("get", "is") else words[0]
    return f"{verb}s the {' '.join(words[1:])}."


def nearest_neighbour(member: Member, notes: Iterable[Note]) -> str:
    nearest = nearest_notes(member.name, (note for note in notes if not note.is_field), 1)
    close = (note.summary for note in nearest if name_overlap(member.name, note.name))
    return next(close, name_template(member))


def tag_template(member: Member, tag: Tag) -> str:
    words = split_identifier(member.name if tag.kind == "return" else tag.name.split(".")[-1])
    if tag.kind == "return" and len(words) > 1 and words[0] in ("get", "is"):
        words = words[1:]
    return " ".join(("the", *words))
