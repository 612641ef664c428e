"""Summaries that need no model."""

from collections.abc import Iterable

from hierarchynet.java.context import Note, name_overlap, nearest_note
from hierarchynet.java.members import Member
from hierarchynet.text.words import split_identifier


def name_template(member: Member) -> str:
    words = split_identifier(member.name) or (member.name,)
    if member.is_constructor:
        return f"creates a new {' '.join(words)}."
    verb = "return" if words[0] in ("get", "is") else words[0]
    return f"{verb}s the {' '.join(words[1:])}."


def nearest_neighbour(member: Member, notes: Iterable[Note]) -> str:
    note = nearest_note(member.name, (note for note in notes if not note.is_field))
    return note.summary if note and name_overlap(member.name, note.name) else name_template(member)
