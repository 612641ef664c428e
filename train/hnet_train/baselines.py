"""Summaries and tag descriptions that need no model."""

import math
from collections.abc import Iterable

from hierarchynet.java.commented import Note
from hierarchynet.java.context import choose_context
from hierarchynet.java.members import Member, Tag
from hierarchynet.java.parsing import unqualified
from hierarchynet.text.words import split_identifier


def name_template(member: Member) -> str:
    words = split_identifier(member.name) or (member.name,)
    if member.is_constructor:
        return f"creates a new {' '.join(words)}."
    verb = "return" if words[0] in ("get", "is") else words[0]
    return f"{verb}s the {' '.join(words[1:])}."


def nearest_neighbour(member: Member, notes: Iterable[Note]) -> str:
    nearest = choose_context(member.name, "", set(), notes, 1, least_overlap=math.ulp(0)).notes
    return nearest[0].summary if nearest else name_template(member)


def tag_template(member: Member, tag: Tag) -> str:
    words = split_identifier(member.name if tag.kind == "return" else unqualified(tag.name))
    if tag.kind == "return" and len(words) > 1 and words[0] in ("get", "is"):
        words = words[1:]
    return " ".join(("the", *words))
