"""Writes the lines of any declaration's comment, with its project in view."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Event

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.writing.links.borrowing import borrowed_lines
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
        return _describe_member(document, declaration, summarizer, cancel, tags)
    # Here, so that it does not delay a first comment on a method.
    from hierarchynet.writing.declarations.lines import describe_declaration

    return describe_declaration(document, declaration, tags)


def _describe_member(
    document: ProjectDocument,
    member: Member,
    summarizer: Summarizer,
    cancel: Event | None,
    tags: Sequence[Tag],
) -> Description:
    """People's own words come first, and the model is asked only for the rest."""
    lines = borrowed_lines(document, member, tags)
    rest = [tag for tag in tags if tag not in lines]
    written, confidences = Description("", []), dict[Part, float | None]()
    if rest or SUMMARY not in lines:
        notes = document.notes_beside(member)
        written = summarizer.describe(member, notes, tags=rest, view=document.view, cancel=cancel)
        parts: list[tuple[Part, str]] = [(SUMMARY, written.summary), *written.tags]
        for (part, text), confidence in zip(parts, written.confidences, strict=True):
            if part not in lines:
                lines[part], confidences[part] = text, confidence
    return replace(
        written,
        summary=lines[SUMMARY],
        tags=[(tag, lines[tag]) for tag in tags],
        confidences=(confidences.get(SUMMARY), *map(confidences.get, tags)),
    )
