"""Cuts a doc comment into its description and block tags, keeping every character."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from hierarchynet.java.members import TagKind

_LINE_START = r"(?<=[\r\n])"
_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
_STAR_MARGIN = re.compile(rf"\A/\*\*+|{_LINE_START}[ \t\f]*\*+|(?<!\*)\*+/\Z|/\Z")
_SLASH_MARGIN = re.compile(rf"(?:\A|{_LINE_START})[ \t\f]*///")
_FENCE = rf"(?:\A|{_LINE_START})[ \t]*+(?P<fence>`{{3,}}+(?![^\r\n]*`)|~{{3,}}+)"
_OPENER = rf"{_FENCE}|\{{@|<!--|<pre\b"
_OPENERS = {False: re.compile(_OPENER, re.I), True: re.compile(rf"{_OPENER}|\\.|`+", re.I)}
_CLOSERS = {"<!--": "-->", "<pre": r"</pre\s*>"}
_BLANK_LINE = re.compile(rf"{_LINE_END}[ \t\f]*{_LINE_END}")
_TAG = re.compile(rf"(?:\A|{_LINE_START})([ \t\f]*+)@(?=[^\W\d])")
_CONTENT_LINE = re.compile(rf"(?:\A|{_LINE_START})([ \t\f]*+)\S")
_HEAD = re.compile(r"@([\w.:-]+)")
_NAMES = {
    "param": re.compile(r"\s*(<\s*[\w$]+\s*>(?!\S*</)|[\w$\\]+)"),
    "throws": re.compile(r"\s*([\w$\\]+(?:\.[\w$\\]+)*)"),
}
# Text in a script without spaces. In an unknown encoding, it reads as a run of accented letters.
_RUNS_INTO_TEXT = re.compile(r"\s*([\w$]+)(?=[\x80-\xff]{4}|[\x80-\xff]*[\u2e80-\ud7ff])", re.A)
INNER_TAG = re.compile(r"\s@(?:param|return|throws|exception|see|since|deprecated|author)\s")
_KINDS: dict[str, TagKind] = {
    "param": "param",
    "return": "return",
    "throws": "throws",
    "exception": "throws",
}
_CODE_INDENT = 4
_HIDDEN = "\0"


@dataclass(frozen=True)
class Block:
    """A block tag. In the comment it reads `gap + margin + text`."""

    gap: str  # from the text above to the start of this line
    margin: str | None  # None on the comment's first line, where the gap is only blanks
    text: str
    kind: TagKind | Literal["other"] = "other"
    name: str = ""
    start: int = 0  # of the text, in the comment
    label_end: int = 0  # in the text, as is the next
    loose_start: int = 0  # of the paragraphs that are not indented under the tag
    words: str = ""  # its description, without margins
    runs_on: bool = False  # it holds what was meant as another tag, in mid-line

    @property
    def label(self) -> str:
        return f"@{self.kind} {self.name}".rstrip()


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
        return self.description.startswith("{@return")

    @property
    def is_stub(self) -> bool:
        """Whether it is as an IDE leaves it, with no description and no described tag."""
        known = [block for block in self.blocks if block.kind != "other"]
        if self.description or any(block.words for block in known):
            return False
        return bool(known) or not self.blocks


@lru_cache(maxsize=4096)
def layout_of(comment: str, has_ascii_names: bool = False) -> Layout:
    """Where the parameters have ASCII names, text may follow one with no space between."""
    is_markdown = comment.startswith("///")
    margins = _SLASH_MARGIN if is_markdown else _STAR_MARGIN
    bare = margins.sub(lambda margin: " " * len(margin[0]), comment)
    prose = _hide_verbatim(bare, is_markdown)
    # Combining marks, which `\w` does not match, belong to a name.
    marks = (c for c in set(prose) if not c.isalnum() and f"_{c}".isidentifier())
    lettered = prose.translate(dict.fromkeys(map(ord, marks), "_"))
    starts = _tag_starts(comment, prose, is_markdown)
    bounds = [*starts, len(comment)]
    head_end = end = max(len(bare[: bounds[0]].rstrip()), len("/**"))
    blocks = []
    for start, following in zip(starts, bounds[1:], strict=True):
        previous_end, end = end, start + len(bare[start:following].rstrip())
        blocks.append(_block(comment, bare, lettered, previous_end, start, end, has_ascii_names))
    return Layout(comment[:head_end], tuple(blocks), comment[end:], bare, prose)


def line_start(text: str, index: int, least: int = 0) -> int:
    """Returns where the line at `index` starts; 0 if that is before `least`."""
    return max(text.rfind("\n", least, index), text.rfind("\r", least, index)) + 1


def _tag_starts(comment: str, prose: str, is_markdown: bool) -> list[int]:
    tags = list(_TAG.finditer(prose))
    if is_markdown and tags:

        def depth(line: re.Match[str]) -> int:
            return len(comment[line.start() : line.end(1)].partition("///")[2].expandtabs(4))

        # A line indented this far is code, or goes on with the paragraph above.
        limit = min(map(depth, _CONTENT_LINE.finditer(prose))) + _CODE_INDENT
        tags = [tag for tag in tags if depth(tag) < limit]
    return [tag.end(1) for tag in tags]


def _block(
    comment: str,
    bare: str,
    prose: str,
    previous_end: int,
    start: int,
    end: int,
    has_ascii_names: bool,
) -> Block:
    line = line_start(comment, start, previous_end)
    margin = comment[line:start] if line else None
    head = _HEAD.match(bare, start, end)
    assert head is not None
    kind: TagKind | Literal["other"] = _KINDS.get(head[1], "other")
    named = _NAMES[kind].match(prose, head.end(), end) if kind in _NAMES else None
    if kind == "param" and has_ascii_names:
        named = _RUNS_INTO_TEXT.match(prose, head.end(), end) or named
    label_end = (named or head).end()
    loose_start = end
    for blank in _BLANK_LINE.finditer(prose, label_end, end):
        paragraph = _CONTENT_LINE.search(prose, blank.end(), end)
        if paragraph and len(paragraph[1]) <= len(margin or ""):
            loose_start = paragraph.end(1)
            break
    return Block(
        comment[previous_end : line or start],
        margin,
        comment[start:end],
        kind,
        bare[slice(*named.span(1))] if named else "",
        start,
        label_end - start,
        loose_start - start,
        " ".join(bare[label_end:end].split()),
        bool(INNER_TAG.search(prose, label_end, end)),
    )


def _hide_verbatim(bare: str, is_markdown: bool) -> str:
    """Hides where `@` starts no tag and `.` ends no sentence. What is left open stays."""
    braces, parts, position, cursor = _matching_braces(bare), [], 0, 0
    never_closed: set[str] = set()
    while opener := _OPENERS[is_markdown].search(bare, cursor):
        mark, cursor = opener["fence"] or opener[0].lower(), opener.end()
        end = None
        if mark == "{@":
            end = braces.get(opener.start())
        elif mark not in never_closed and not mark.startswith("\\"):
            if closer := _closer(mark, bool(opener["fence"])).search(bare, cursor):
                end = closer.end() if closer.lastgroup != "stop" else None
            else:
                never_closed.add(mark)
        if end:
            parts += [bare[position:cursor], _HIDDEN * (end - 1 - cursor)]
            position, cursor = end - 1, end
    return "".join(parts) + bare[position:]


def _closer(mark: str, is_fence: bool) -> re.Pattern[str]:
    if is_fence:
        return re.compile(rf"{_LINE_START}[ \t]*{mark}{mark[0]}*(?=[ \t]*(?:[\r\n]|\Z))")
    if mark in _CLOSERS:
        return re.compile(_CLOSERS[mark], re.I)
    return re.compile(rf"(?<!`){mark}(?!`)|(?P<stop>{_BLANK_LINE.pattern}|[\r\n]\s*@)")


def _matching_braces(text: str) -> dict[int, int]:
    """Maps the index of each `{` to the index past its `}`."""
    ends, opened = {}, []
    for brace in re.finditer(r"[{}]", text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            ends[opened.pop()] = brace.end()
    return ends
