"""Carries a revision out, keeping each written word but those of the tags that it drops."""

from hierarchynet.javadoc.layout import line_start
from hierarchynet.javadoc.tag_extent import extent_of
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.edits import Edit
from hnet_server.ide.markup import Form
from hnet_server.ide.mentions import with_mentions_renamed
from hnet_server.ide.revision import Entry, Revision
from hnet_server.ide.tag_paragraphs import tag_paragraphs
from hnet_server.settings import Settings


def update_edit(revision: Revision, description: Description, settings: Settings) -> Edit:
    """`description` holds the revision's wanted tags, and its summary if it needs one."""
    written = revision.written
    layout, form = written.layout, written.form(settings)
    texts = {tag.label: text for tag, text in description.tags}
    gaps = _gaps(revision, form)
    paragraphs = tag_paragraphs(revision, texts, form)
    head, tail = layout.head, layout.tail
    moved, kept = [], {entry.block.words for entry in revision.entries if entry.block}
    lead = form.margin.partition("///")[2]  # of a Markdown comment's first line
    if revision.needs_summary:
        head += (lead if form.is_markdown else form.line_break) + form.wrapped(description.summary)
    has_description = revision.needs_summary or bool(layout.description)
    for block in revision.removed:
        if (rest := extent_of(layout, block).rest) < block.end and block.words not in kept:
            above = form.blank_line if has_description else ""
            moved += [above, form.line_break, written.text[rest : block.end]]
            has_description = True
    if gaps and (not layout.blocks or (has_description and not layout.description)):
        first = lead if form.is_markdown else form.line_end
        gaps[0] = form.blank_line + form.line_end if has_description else first
    if not (layout.description or layout.blocks) and line_start(tail, len(tail)):
        tail = "" if form.is_markdown else form.line_end + tail[line_start(tail, len(tail)) :]
    parts = [head, *moved]
    for gap, (margin, text) in zip(gaps, paragraphs, strict=True):
        starts_a_line = gap.endswith(("\n", "\r"))
        parts += [gap, (form.margin if margin is None else margin) if starts_a_line else "", text]
    body = "".join(parts)
    clash = body.endswith("*") and tail.startswith("*")  # a written star would join the `*/`
    renamed = {e.block.name: e.name for e in revision.entries if e.block and _is_renamed(e)}
    return written.rewritten(with_mentions_renamed(body + " " * clash + tail, renamed), form)


def _is_renamed(entry: Entry) -> bool:
    return entry.mend is not None and entry.mend.fate == "rename"


def _gaps(revision: Revision, form: Form) -> list[str]:
    """Blank lines stay where they were, whichever tags come to stand around them."""
    blocks = revision.written.layout.blocks
    kept, carried, removed = [], "", set(revision.removed)
    for block in blocks:
        carried = max(carried, block.gap, key=len)
        if block not in removed:
            kept.append(carried)
            carried = ""
    remaining = iter(kept)
    gaps = [next(remaining) if entry.block else form.line_end for entry in revision.entries]
    first_kept = next((i for i, entry in enumerate(revision.entries) if entry.block), None)
    if first_kept:
        gaps[first_kept] = form.line_end
    if gaps and blocks:
        gaps[0] = blocks[0].gap
    return gaps
