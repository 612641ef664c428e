"""Summaries that need no model."""

from collections.abc import Iterable

from hierarchynet.java.context import Note, name_overlap, nearest_notes
from hierarchynet.java.members import Member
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
