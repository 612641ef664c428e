"""Cuts a doc comment into its description and block tags, keeping every character."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from hierarchynet.javadoc.tag_heads import BlockKind, Parameters, TagHead, read_head
from hierarchynet.javadoc.tags import tag_label
from hierarchynet.javadoc.text import (
    CODE_INDENT,
    bare_of,
    depth_of,
    markdown_margins,
    prose_of,
    tag_starts,
)

_LEFT_OPEN = re.compile(r"(?:\{@|<!--|<(?i:pre)\b|(?<!`)`{3,}+|(?<!~)~{3,}+)(?![\0@])")
_INLINE_RETURN = re.compile(r"\{@return\b")
_MARKER_LINES = re.compile(r"[\r\n][ \t\f]*+(?:(<!--)\0*+>\s*+)(?:<!--\0*+>\s*+)*+")
_MORE_NAMES = re.compile(r"(?:\s*+(?:[,/&+]|and\b|or\b)\s*+[\w$]++)++")
_STANDARD_TAG = r"(?:param|return|throws|exception|see|since|deprecated|author|version|serial)"
INNER_TAG = re.compile(rf"@(?<=\s@){_STANDARD_TAG}\s")
_OWN_TAG = re.compile(rf"@(?:{_STANDARD_TAG}|apiNote|impl[A-Z])")


@dataclass(frozen=True, eq=False)
class Block:
    """A block tag, or lines of markers. In the comment it reads `gap + margin + text`."""

    gap: str  # from the text above to the start of this line
    margin: str | None  # None on the comment's first line, where the gap is only blanks
    text: str
    head: TagHead
    start: int  # of the text, in the comment
    words: str  # its description, without margins
    runs_on: bool  # it holds what is, or was meant as, another tag

    @property
    def kind(self) -> BlockKind:
        return self.head.kind

    @property
    def name(self) -> str:
        return self.head.name

    @property
    def label(self) -> str:
        return tag_label(self.kind, self.name)

    @property
    def names(self) -> list[str]:
        """All that a `@param` is about: people write `@param x, y the position`."""
        more = _MORE_NAMES.match(self.words) if self.kind == "param" else None
        return [self.name, *(re.findall(r"[\w$]+", more[0]) if more else ())]

    @property
    def is_unfinished(self) -> bool:
        """Whether its sentence goes on, perhaps below a tag that was put in its middle."""
        return self.words.endswith((";", ",", " or", " and", " if", " the"))

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Layout:
    """The comment reads `head`, its blocks, then `tail`."""

    head: str
    blocks: tuple[Block, ...]
    tail: str
    bare: str  # the comment with blanks for its delimiters and margins
    prose: str  # `bare`, with NUL for the insides of inline tags and code

    @property
    def is_markdown(self) -> bool:
        return self.head.startswith("///")

    @cached_property
    def description(self) -> str:
        return self.bare[: len(self.head)].strip()

    @property
    def has_inline_return(self) -> bool:
        return bool(_INLINE_RETURN.match(self.description))

    @property
    def is_stub(self) -> bool:
        """Whether it is as an IDE leaves it, with no description and no described tag."""
        known = [block for block in self.blocks if block.kind not in ("other", "marker")]
        if self.description or any(block.words for block in known):
            return False
        return bool(known) or not self.blocks

    def leaves_open(self, block: Block) -> bool:
        """Whether an inline tag or an example in it lacks its end."""
        return bool(_LEFT_OPEN.search(self.prose, block.start, block.end))


def layout_of(comment: str, parameters: Parameters) -> Layout:
    is_markdown, bare = comment.startswith("///"), bare_of(comment)
    lettered = prose = prose_of(bare, is_markdown, hide_examples=True)
    if not prose.isascii():  # combining marks, which `\w` does not match, belong to a name
        marks = (c for c in set(prose) if not c.isalnum() and f"_{c}".isidentifier())
        lettered = prose.translate(dict.fromkeys(map(ord, marks), "_"))
    bounds = [*_block_starts(comment, prose), len(comment)]
    head_end = end = max(len(bare[: bounds[0]].rstrip()), len("/**"))
    blocks = []
    for start, following in pairwise(bounds):
        previous_end, end = end, start + len(bare[start:following].rstrip())
        line = line_start(comment, start, previous_end)
        head = TagHead("marker", "", 0, 0, 0)
        if prose[start] == "@":
            head = read_head(bare[start:end], lettered[start:end], parameters)
        blocks.append(
            Block(
                comment[previous_end : line or start],
                comment[line:start] if line else None,
                comment[start:end],
                head,
                start,
                " ".join(bare[start + head.end : end].split()),
                _runs_on(prose, start + head.end, end),
            )
        )
    if is_markdown and blocks:
        blocks = _outdented(blocks, min(markdown_margins(comment, prose).values(), key=depth_of))
    return Layout(comment[:head_end], tuple(blocks), comment[end:], bare, prose)


def line_start(text: str, index: int, least: int = 0) -> int:
    """Returns where the line at `index` starts; 0 if that is before `least`."""
    return max(text.rfind("\n", least, index), text.rfind("\r", least, index)) + 1


def _block_starts(comment: str, prose: str) -> Iterator[int]:
    """HTML comments that end a tag, on lines of their own, are a block apart."""
    for start, following in pairwise([*_own_tag_starts(comment, prose), len(comment)]):
        yield start
        markers = _MARKER_LINES.finditer(prose, start, following)
        yield from (lines.start(1) for lines in markers if lines.end() == following)


def _own_tag_starts(comment: str, prose: str) -> Iterator[int]:
    """An unknown tag that is indented under another, as `@example.org` may be, is its text."""
    previous, column = 0, len(comment)
    for start in tag_starts(comment, prose):
        line = line_start(comment, start, previous)
        if not line or start - line <= column + 1 or _OWN_TAG.match(prose, start):
            column = start - line if line else len(comment)
            yield start
        previous = start


def _runs_on(prose: str, start: int, end: int) -> bool:
    text = prose[start:end]
    return "@" in text and bool(INNER_TAG.search(text) or re.search(r"[\r\n][ \t\f]*+@\w", text))


def _outdented(blocks: list[Block], narrowest: str) -> list[Block]:
    """In Markdown, a tag that is indented far would turn into code if it moved below a gap."""
    return [
        replace(block, margin=block.margin.partition("///")[0] + narrowest.lstrip())
        if block.margin and depth_of(block.margin) >= depth_of(narrowest) + CODE_INDENT
        else block
        for block in blocks
    ]
