"""Gathers the lines of a member's comment that people have already written."""

from collections.abc import Sequence

from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.members import Member
from hierarchynet.writing.links.accessors import accessor_lines
from hierarchynet.writing.links.callees import Callees
from hierarchynet.writing.links.own_words import summary_from_note, summary_from_result
from hierarchynet.writing.links.uses import Uses


def borrowed_lines(
    document: ProjectDocument, member: Member, tags: Sequence[Tag]
) -> dict[Part, str]:
    """Has only those of the summary and `tags` for which a link is proved."""
    is_whole = member.first_node.type == member.kind and not member.first_node.has_error
    lines = _linked(document, member, tags) if is_whole else {}
    if summary := summary_from_result(member) or summary_from_note(document, member):
        lines[SUMMARY] = summary
    return lines


def _linked(document: ProjectDocument, member: Member, tags: Sequence[Tag]) -> dict[Part, str]:
    uses = Uses(member)
    of_fields, callees = accessor_lines(document, member, uses), Callees(document, member, uses)
    lines: dict[Part, str | None] = {SUMMARY: of_fields.get(SUMMARY)}
    for tag in tags:
        if tag.kind == "param":
            lines[tag] = of_fields.get(tag) or callees.parameter_text(tag.name)
        elif tag.kind == "return":
            lines[tag] = of_fields.get(tag) or callees.result_text()
    return {part: text for part, text in lines.items() if text}
