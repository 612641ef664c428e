"""Writes the lines of any declaration's comment, with its project in view."""

from collections.abc import Sequence
from threading import Event

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.text.words import name_words
from hierarchynet.writing.summarizer import Description, Summarizer


def describe(
    document: ProjectDocument,
    declaration: Declaration,
    summarizer: Summarizer,
    cancel: Event | None = None,
    *,
    tags: Sequence[Tag] | None = None,
) -> Description:
    """Describes `tags`; by default, all those of a complete comment."""
    tags = complete_tags(declaration) if tags is None else tags
    if isinstance(declaration, Member):
        notes = document.notes_beside(declaration)
        return summarizer.describe(declaration, notes, tags=tags, cancel=cancel)
    lines = [(tag, " ".join(("the", *name_words(tag.name)))) for tag in tags]
    return Description(" ".join(("The", *name_words(declaration.name))) + ".", lines)
