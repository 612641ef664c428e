"""Reads what a doc comment says as plain sentences, with code in backticks and no full stops."""

import re
from functools import lru_cache

from hierarchynet.javadoc.first_sentence import first_sentence
from hierarchynet.javadoc.layout import Layout
from hierarchynet.javadoc.reading import read_doc_comment
from hierarchynet.javadoc.sentence_end import first_stop
from hierarchynet.writing.notes import is_whole

_LONGEST = 2_000  # characters
# Plain text cannot show these, and would say something else without them.
_STRUCTURE = re.compile(
    r"(?im)<(?:su[bp]|pre|[uod]l|li|table|img|h\d|blockquote)\b|\{@value|^\s*+(?:[-*+|]|\d[.)]) "
    r"|```|~~~"
)
_BREAK = re.compile(r"(?i)\n\s*\n|</?(?:p|br)\b[^<>]*>")

# A sentence that plain text cannot give is None.
Passage = list[str | None]


def description_in(comment: str | None) -> Passage:
    if not comment:
        return []
    layout = _layout(comment)
    return _passage(layout, 0, len(layout.head))


def tag_in(comment: str | None, label: str) -> Passage:
    """Takes a label such as `@param size`. A tag that is there twice says nothing for sure."""
    if not comment:
        return []
    layout = _layout(comment)
    match [block for block in layout.blocks if block.label == label]:
        case [block] if not block.runs_on:
            return _passage(layout, block.start + block.head.end, block.end)
    return []


def whole_text(passage: Passage) -> str | None:
    """All of it or nothing, as a later sentence may limit an earlier one."""
    sentences = [each for each in passage if each]
    return ". ".join(sentences) if sentences and len(sentences) == len(passage) else None


@lru_cache(maxsize=64)
def _layout(comment: str) -> Layout:
    return read_doc_comment(comment).layout


def _passage(layout: Layout, start: int, end: int) -> Passage:
    passage: Passage = []
    last_start = start + _LONGEST
    while start < end:
        pause = _BREAK.search(layout.prose, start, end)
        stop = _sure_stop(layout.prose, start, pause.start() if pause else end)
        written = layout.bare[start:stop]
        if start > last_start or _STRUCTURE.search(written if passage else written.lstrip("- ")):
            return [*passage, None]
        if written.strip():
            passage.append(_plain(written, layout.is_markdown))
        start = pause.end() if pause and stop == pause.start() else stop
    return passage


def _sure_stop(prose: str, start: int, end: int) -> int:
    """A full stop within brackets ends nothing."""
    stop = first_stop(prose, start, end)
    if stop is None or prose.count("(", start, stop.end) > prose.count(")", start, stop.end):
        return end
    return stop.end


def _plain(written: str, is_markdown: bool) -> str | None:
    sentence = first_sentence(written, is_markdown).rstrip(".! ")
    if written.lstrip().startswith("-") and not re.match(r"\s*-+\s", written):
        sentence = f"-{sentence}"  # a sign, and not the dash that some put after a tag's name
    is_legible = "\ufffd" not in sentence and not re.search(r"\b(?:TODO|FIXME|XXX)\b", sentence)
    return sentence if is_legible and is_whole(sentence) else None
