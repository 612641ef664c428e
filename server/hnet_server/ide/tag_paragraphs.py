"""Spells an updated comment's tags, with the columns and line breaks of their neighbours."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hierarchynet.javadoc.layout import Block, Layout, line_start
from hierarchynet.javadoc.tags import tag_label
from hnet_server.ide.markup import Form
from hnet_server.ide.revision import Entry, Revision

_KINDS = ("param", "return", "throws")
_BLANKS = re.compile(r"\s*+")
_LINE_START = re.compile(r"(?<=[\r\n])[ \t\f]*+(?=\S)")


class Paragraph(NamedTuple):
    margin: str | None
    text: str


class _Habit(NamedTuple):
    """How the tags of one kind set their descriptions apart."""

    column: int = 0  # counted from the `@`, if they are aligned
    written_column: int = 0  # before a longer name widened it
    indentation: str | None = None  # if they start on the next line


def tag_paragraphs(revision: Revision, texts: Mapping[str, str], form: Form) -> list[Paragraph]:
    """`texts` has the new descriptions by label."""
    layout, entries = revision.written.layout, revision.entries
    named = (block for block in reversed(layout.blocks) if block.name)
    spacings: dict[str, str] = {
        b.kind: b.text[b.head.keyword_end : b.head.name_start] for b in named
    }
    labels = [_label(entry, spacings.get(entry.kind, " ")) for entry in entries]
    habits = {kind: _habit(layout, kind, form) for kind in _KINDS}
    for entry, label in zip(entries, labels, strict=True):
        habit = habits.get(entry.kind, _Habit())
        if habit.column and (entry.tag or entry.mend):
            habits[entry.kind] = habit._replace(column=max(habit.column, len(label) + 1))
    paragraphs = []
    for entry, label in zip(entries, labels, strict=True):
        habit, block = habits.get(entry.kind, _Habit()), entry.block
        if entry.tag:
            text = _new(label, texts[entry.tag.label], habit, form)
        else:
            assert block is not None
            text = _kept(label, entry, block, habit, layout)
        paragraphs.append(Paragraph(block.margin if block else None, text))
    return paragraphs


def _label(entry: Entry, usual_spacing: str) -> str:
    if (block := entry.block) is None:
        is_padded = entry.name and usual_spacing and not usual_spacing.strip(" ")
        return tag_label(entry.kind, (usual_spacing[1:] if is_padded else "") + entry.name)
    head = block.head
    if entry.mend is None:
        return block.text[: head.end]
    keyword = "@exception" if block.text.startswith("@exception") else f"@{block.kind}"
    spacing = block.text[head.keyword_end : head.name_start] or " "
    return keyword + (spacing + entry.name if entry.name else "")


def _new(label: str, text: str, habit: _Habit, form: Form) -> str:
    if habit.indentation is not None:
        below = form.indented(habit.indentation)
        return label + below.line_break + below.wrapped(text)
    if habit.column:
        return label.ljust(habit.column) + form.indented(" " * habit.column).wrapped(text)
    return f"{label} {form.wrapped(text, label)}"


def _kept(label: str, entry: Entry, block: Block, habit: _Habit, layout: Layout) -> str:
    """Lines that hang under the description's first word move along with it."""
    if entry.mend and entry.mend.fate == "name":
        start = block.head.name_start if block.name else _text_start(layout, block)
        return f"{label.ljust(habit.column - 1)} {block.text[start:]}"
    start = _text_start(layout, block)
    spacing = block.text[block.head.end : start]
    if not block.words or spacing.strip(" ") or line_start(label, len(label)):
        return label + block.text[block.head.end :]
    is_aligned = start == habit.written_column and spacing
    label = f"{label} ".ljust(habit.column) if is_aligned else label + spacing
    shift, parts = len(label) - start, [label]
    column = len(block.margin or "") + start
    for line in _LINE_START.finditer(layout.bare, block.start + start, block.end) if shift else ():
        end = line.end() - block.start
        if len(line[0]) >= column and block.text[:end].endswith(" " * -shift):
            parts += [block.text[start : end + min(shift, 0)], " " * shift]
            start = end
    return "".join(parts) + block.text[start:]


def _habit(layout: Layout, kind: str, form: Form) -> _Habit:
    described = [block for block in layout.blocks if block.words and block.margin is not None]
    own = [block for block in described if block.kind == kind and (block.name or kind == "return")]
    # A formatter that breaks the line after a parameter's name does so after an exception's too.
    like = own or [block for block in described if block.kind == "param" and kind == "throws"]
    margins = {_margin_below(layout, block) for block in like}
    if like and None not in margins and (margin := min(filter(None, margins), default="")):
        return _Habit(indentation=margin.removeprefix(form.margin) * margin.startswith(form.margin))
    column = _shared_column(layout, own or [b for b in described if b.kind in _KINDS])
    return _Habit(column, column)


def _shared_column(layout: Layout, blocks: Sequence[Block]) -> int:
    """Zero unless some were padded to reach it."""
    columns = {_text_start(layout, block) for block in blocks}
    if len(columns) != 1 or len(blocks) < 2:
        return 0
    (column,) = columns
    spacings = [block.text[block.head.end : column] for block in blocks]
    is_padded = any(len(each) > 1 for each in spacings) and not "".join(spacings).strip(" ")
    return column if is_padded else 0


def _margin_below(layout: Layout, block: Block) -> str | None:
    """That of the description, if it starts on another line than the label."""
    start = _text_start(layout, block)
    line = line_start(block.text, start, block.head.end)
    return block.text[line:start] if line else None


def _text_start(layout: Layout, block: Block) -> int:
    blanks = _BLANKS.match(layout.bare, block.start + block.head.end, block.end)
    assert blanks is not None
    return blanks.end() - block.start
