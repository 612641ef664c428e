"""Cuts a doc comment into its description and block tags, keeping every character."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from hierarchynet.java.doc_text import (
    CODE_INDENT,
    LINE_END,
    bare_of,
    depth_of,
    markdown_margins,
    prose_of,
    tag_starts,
)
from hierarchynet.java.javadoc import tag_label
from hierarchynet.java.members import TagKind

_PARAGRAPH = re.compile(rf"{LINE_END}(?:[ \t\f]*+{LINE_END})++([ \t\f]*+)")
_HEAD = re.compile(r"@([\w.:-]+)")
_NAMES = {
    "param": re.compile(r"\s*(<\s*[\w$]+\s*>(?!\S*</)|[\w$\\]+)"),
    "throws": re.compile(r"\s*([\w$\\]+(?:[./][\w$\\]+)*)"),
}
# Text in a script without spaces. In an unknown encoding, it reads as a run of accented letters.
_RUNS_INTO_TEXT = re.compile(r"\s*([\w$]+)(?=[\x80-\xff]{4}|[\x80-\xff]*[\u2e80-\ud7ff])", re.A)
_TYPE_AND_NAME = re.compile(
    r"\s*+((?P<type>(?:[a-z]\w*+\.)*+[A-Z][\w.]*+|boolean|byte|char|double|float|int|long|short"
    r"|string)(?:<[\w.,?<>\[\] ]{1,80}>)?(?:\[\]|\.\.\.)*+ ++(?P<name>[\w$]++))(?![^\s:,])"
)
_DESCRIBED = re.compile(r"@param\s++([\w$]++)\s++[^@]")
_LEFT_OPEN = re.compile(r"(?:\{@|<!--|<(?i:pre)\b|(?<!`)`{3,}+|(?<!~)~{3,}+)(?![\0@])")
_INLINE_RETURN = re.compile(r"\{@return\b")
INNER_TAG = re.compile(r"@(?<=\s@)(?:param|return|throws|exception|see|since|deprecated|author)\s")
_KINDS: dict[str, TagKind] = {
    "param": "param",
    "return": "return",
    "throws": "throws",
    "exception": "throws",
}


@dataclass(frozen=True, eq=False)
class Block:
    """A block tag. In the comment it reads `gap + margin + text`."""

    gap: str  # from the text above to the start of this line
    margin: str | None  # None on the comment's first line, where the gap is only blanks
    text: str
    kind: TagKind | Literal["other"] = "other"
    name: str = ""  # as written, so with its type in `@param String title`
    start: int = 0  # of the text, in the comment
    label_end: int = 0  # in the text
    words: str = ""  # its description, without margins
    runs_on: bool = False  # it holds what was meant as another tag, in mid-line

    @property
    def label(self) -> str:
        return tag_label(self.kind, self.name)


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

    @property
    def description(self) -> str:
        return self.bare[: len(self.head)].strip()

    @property
    def has_inline_return(self) -> bool:
        return bool(_INLINE_RETURN.match(self.description))

    @property
    def is_stub(self) -> bool:
        """Whether it is as an IDE leaves it, with no description and no described tag."""
        known = [block for block in self.blocks if block.kind != "other"]
        if self.description or any(block.words for block in known):
            return False
        return bool(known) or not self.blocks

    def leaves_open(self, block: Block) -> bool:
        """Whether an inline tag or an example in it lacks its end."""
        return bool(_LEFT_OPEN.search(self.prose, block.start, block.start + len(block.text)))

    def loose_text(self, block: Block) -> str:
        """The paragraphs at a tag's end that are not indented under it, with the first margin."""
        end = block.start + len(block.text)
        for paragraph in _PARAGRAPH.finditer(self.prose, block.start + block.label_end, end):
            if len(paragraph[1]) <= len(block.margin or ""):
                return block.text[paragraph.start(1) - block.start :]
        return ""


def layout_of(comment: str, parameters: frozenset[str]) -> Layout:
    """The declared `parameters` tell where a `@param`'s name ends."""
    is_markdown, bare = comment.startswith("///"), bare_of(comment)
    lettered = prose = prose_of(bare, is_markdown, hide_examples=True)
    if not prose.isascii():  # combining marks, which `\w` does not match, belong to a name
        marks = (c for c in set(prose) if not c.isalnum() and f"_{c}".isidentifier())
        lettered = prose.translate(dict.fromkeys(map(ord, marks), "_"))
    starts = tag_starts(comment, prose)
    bounds = [*starts, len(comment)]
    head_end = end = max(len(bare[: bounds[0]].rstrip()), len("/**"))
    blocks = []
    for start, following in pairwise(bounds):
        previous_end, end = end, start + len(bare[start:following].rstrip())
        blocks.append(_block(comment, bare, lettered, previous_end, start, end, parameters))
    if is_markdown and blocks:
        blocks = _outdented(blocks, min(markdown_margins(comment, prose).values(), key=depth_of))
    return Layout(comment[:head_end], tuple(blocks), comment[end:], bare, prose)


def line_start(text: str, index: int, least: int = 0) -> int:
    """Returns where the line at `index` starts; 0 if that is before `least`."""
    return max(text.rfind("\n", least, index), text.rfind("\r", least, index)) + 1


def _outdented(blocks: list[Block], narrowest: str) -> list[Block]:
    """In Markdown, a tag that is indented far would turn into code if it moved below a gap."""
    return [
        replace(block, margin=block.margin.partition("///")[0] + narrowest.lstrip())
        if block.margin and depth_of(block.margin) >= depth_of(narrowest) + CODE_INDENT
        else block
        for block in blocks
    ]


def _block(
    comment: str,
    bare: str,
    prose: str,
    previous_end: int,
    start: int,
    end: int,
    parameters: frozenset[str],
) -> Block:
    line = line_start(comment, start, previous_end)
    head = _HEAD.match(prose, start, end)
    assert head is not None
    kind: TagKind | Literal["other"] = _KINDS.get(head[1], "other")
    named = _NAMES[kind].match(prose, head.end(), end) if kind in _NAMES else None
    if kind == "param" and named and named[1] not in parameters:
        named = _undeclared_name(prose, head.end(), end, parameters) or named
    label_end = (named or head).end()
    return Block(
        comment[previous_end : line or start],
        comment[line:start] if line else None,
        comment[start:end],
        kind,
        comment[slice(*named.span(1))] if named else "",
        start,
        label_end - start,
        " ".join(bare[label_end:end].split()),
        bool(INNER_TAG.search(prose, label_end, end)),
    )


def _undeclared_name(
    prose: str, start: int, end: int, parameters: frozenset[str]
) -> re.Match[str] | None:
    """A name may have its type before it. Where names are ASCII, text may follow with no space."""
    typed = _TYPE_AND_NAME.match(prose, start, end)
    if typed and typed["name"] in parameters and f"<{typed['type']}>" not in parameters:
        # `@param N size of it` is about a renamed `N` if `size` has a tag, and another has none.
        described = _described(prose)
        if not (typed["type"].isupper() and typed["name"] in described and parameters - described):
            return typed
    return _RUNS_INTO_TEXT.match(prose, start, end) if all(map(str.isascii, parameters)) else None


@lru_cache(maxsize=1)
def _described(prose: str) -> frozenset[str]:
    return frozenset(_DESCRIBED.findall(prose))
