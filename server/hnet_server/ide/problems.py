"""Finds stale tags and missing comments, without the model."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from hierarchynet.java.doc_layout import Block
from hierarchynet.java.document import Document
from hierarchynet.java.members import Member
from hnet_server.ide.comparison import Comparison, compare
from hnet_server.ide.targets import is_own_api, needs_comment
from hnet_server.ide.written import Written
from hnet_server.settings import Settings


class Problem(NamedTuple):
    code: Literal["stale-tags", "missing-javadoc"]
    start: int
    end: int
    message: str
    is_false: bool = False  # the comment says something untrue, and does not just omit


def problems(document: Document, settings: Settings, everything: bool = False) -> Iterator[Problem]:
    for member in document.declarations:
        yield from problems_of(document, member, settings, everything)


def problems_of(
    document: Document, member: Member, settings: Settings, everything: bool = False
) -> Iterator[Problem]:
    """With `everything`, any method or constructor can be missing its comment."""
    may_have_tags = any(b"@" in (node.text or b"") for node in member.comment_nodes)
    is_checked = settings.report_stale_tags and may_have_tags
    if is_checked and (written := Written.above(document, member)):
        yield from stale_tags(written, member, compare(written, member))
    elif (
        settings.report_missing_javadoc
        and needs_comment(document, member)
        and (everything or is_own_api(member, settings.visibility))
    ):
        message = f"'{member.name}' has no Javadoc."
        yield Problem("missing-javadoc", *member.name_node.byte_range, message)


def stale_tags(written: Written, member: Member, comparison: Comparison) -> Iterator[Problem]:
    """An omission counts only for a parameter, in a comment that describes others like it."""
    for block in written.layout.blocks:
        if message := _complaint(block, member, comparison):
            start, end = written.offset(block.start), written.offset(block.start + block.label_end)
            yield Problem("stale-tags", start, end, message, is_false=True)
    if comparison.inherits or comparison.undecided:
        return
    if member.kind == "compact_constructor_declaration":
        return  # its parameters are described on the record
    blocks = written.layout.blocks
    described = {b.name.startswith("<") for b in blocks if b.kind == "param" and b.name}
    for tag in comparison.omitted:
        if tag.kind == "param" and tag.name.startswith("<") in described:
            message = f"The Javadoc has no '{tag.label}'."
            yield Problem("stale-tags", tag.start, tag.end, message)


def _complaint(block: Block, member: Member, comparison: Comparison) -> str:
    unknown = f"'{block.label}' matches no parameter of '{member.name}'."
    if block in comparison.renamed:
        return f"{unknown} It seems to be '{comparison.renamed[block]}' now."
    if block in comparison.undecided:
        names = " or ".join(f"'{name}'" for name in comparison.undecided[block])
        return f"{unknown} Rename it to {names}, or remove it."
    if block not in comparison.removed:
        return ""
    if block.kind == "return":
        return f"'{member.name}' returns nothing, but has a '@return'."
    if block.kind == "throws":
        return f"'{member.name}' does not declare the checked exception '{block.name}'."
    return unknown
