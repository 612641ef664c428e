"""Carries a revision out, moving written text but never changing it."""

from typing import NamedTuple

from hierarchynet.java.doc_layout import Block, line_start
from hierarchynet.java.javadoc import tag_label
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.edits import Edit
from hnet_server.ide.markup import Form
from hnet_server.ide.revision import Entry, Revision
from hnet_server.settings import Settings


class _Paragraph(NamedTuple):
    margin: str | None
    text: str


def update_edit(revision: Revision, description: Description, settings: Settings) -> Edit:
    """`description` holds the revision's wanted tags, and its summary if it needs one."""
    written = revision.written
    layout, form = written.layout, written.form(settings)
    texts = {tag.label: text for tag, text in description.tags}
    gaps = _gaps(revision, form)
    paragraphs = [_paragraph(entry, texts, form) for entry in revision.entries]
    head, tail = layout.head, layout.tail
    lead = form.margin.partition("///")[2]  # of a Markdown comment's first line
    if revision.needs_summary:
        head += (lead if form.is_markdown else form.line_break) + form.wrapped(description.summary)
    has_description = revision.needs_summary or bool(layout.description)
    for block in revision.removed:
        if loose := layout.loose_text(block):  # paragraphs that were never about this tag
            above = form.blank_line if has_description else ""
            head += above + form.line_end + loose
            has_description = True
    if gaps and (not layout.blocks or (has_description and not layout.description)):
        first = lead if form.is_markdown else form.line_end
        gaps[0] = form.blank_line + form.line_end if has_description else first
    if not (layout.description or layout.blocks) and line_start(tail, len(tail)):
        tail = "" if form.is_markdown else form.line_end + tail[line_start(tail, len(tail)) :]
    parts = [head]
    for gap, (margin, text) in zip(gaps, paragraphs, strict=True):
        starts_a_line = gap.endswith(("\n", "\r"))
        parts += [gap, (form.margin if margin is None else margin) if starts_a_line else "", text]
    body = "".join(parts)
    clash = body.endswith("*") and tail.startswith("*")  # a written star would join the `*/`
    return written.rewritten(body + " " * clash + tail, form)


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


def _paragraph(entry: Entry, texts: dict[str, str], form: Form) -> _Paragraph:
    block, tag = entry.block, entry.tag
    label = _renamed(block, entry.name) if block else tag_label(entry.kind, entry.name)
    if tag:
        rest = " " + form.wrapped(texts[tag.label], label)
    else:
        rest = block.text[block.label_end :] if block else ""
    return _Paragraph(block.margin if block else None, label + rest)


def _renamed(block: Block, name: str) -> str:
    return block.text[: block.label_end - len(block.name)] + name
