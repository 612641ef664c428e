"""Tells a tag's own description from what people wrote below it about the whole member."""

import re
from typing import NamedTuple

from hierarchynet.javadoc.layout import Block, Layout
from hierarchynet.javadoc.text import LINE_END
from hierarchynet.text.sentences import FUNCTION_WORDS

_BREAK = re.compile(
    rf"{LINE_END}(?P<blank>(?:[ \t\f]*+{LINE_END})*+)(?P<margin>[ \t\f]*+)(?=\S)"
    r"|(?=<(?i:p)\b|<!--)"
)
_OPENS_A_BLOCK = re.compile(r"<(?i:p|pre|h\d|hr|div|blockquote)\b|```|~~~|\{@snippet")
_OPENS_A_LIST = re.compile(r"<(?i:[uod]l|table|li)\b|[-*+] |\d+[.)] ")
_MAY_START_ANEW = re.compile(r"[^a-z\d{<(\"'`&\x80-\U0010ffff]|<!--|<(?i:br|b|strong|em|i)\b")
_LAST_WORD = re.compile(r"(?:\b([A-Za-z]+)|[,(])\Z")


class Extent(NamedTuple):
    """The text from `rest` on, an index of the comment, is not the tag's first paragraph."""

    rest: int
    is_clear: bool  # that what follows is about the member, and not about the tag


def extent_of(layout: Layout, block: Block) -> Extent:
    prose, start = layout.prose, block.start + block.head.end
    margins = (each.margin for each in (block, *layout.blocks[:2]) if each.margin is not None)
    margin = next(margins, None)  # a tag on the comment's first line goes by the next
    for found in _BREAK.finditer(prose, start, block.end):
        rest, own = found.end(), prose[max(start, found.start() - 40) : found.start()].rstrip()
        if found["margin"] is None:  # in the middle of a line
            return Extent(rest, False)
        is_indented = margin is not None and len(found["margin"]) > len(margin)
        if found["blank"] or _OPENS_A_BLOCK.match(layout.bare, rest):
            is_introduced = not own or own.endswith(":") or _OPENS_A_LIST.match(prose, rest)
            has_marker = prose.find("<!--", rest, block.end) >= 0
            return Extent(rest, not (is_indented or is_introduced or has_marker))
        if own and not is_indented and _MAY_START_ANEW.match(prose, rest) and not _goes_on(own):
            return Extent(rest, False)
    return Extent(block.end, True)


def _goes_on(line: str) -> bool:
    last = _LAST_WORD.search(line)
    return bool(last and (last[1] is None or last[1] in FUNCTION_WORDS))
