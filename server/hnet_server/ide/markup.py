"""Turns generated text into lines of Javadoc or Markdown in which it stays text."""

import re
import textwrap
from dataclasses import dataclass, replace
from typing import Self

from hierarchynet.text.code_spans import CODE_SPAN

_LEAST_TEXT_WIDTH = 30
_TAB_WIDTH = 4
_CONTINUATION = "    "
_GLUE = "\0"  # a space at which no line breaks
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_JAVADOC_SPECIAL = re.compile(r"[&<>@{}\\*]|`(?=``)|~(?=~~)")  # a fence would hide the tags
_MARKDOWN_SPECIAL = re.compile(r"[&<>@{}\\`*_\[\]|]")
_ENDS_CODE = re.compile(r"[{}\\]|\*/")  # or the comment, perhaps as a Unicode escape
_LINK = re.compile(r"#[\w$]+\([\w$.,\[\] ]*\)")  # code that is a reference to a member
# At the start of a line these begin a list, a heading, a rule or a fence.
_BLOCK_MARK = r"\d*(?:[-+=#~]|(?<=\d)[.)](?!\S))"


@dataclass(frozen=True)
class Form:
    """How the lines of one comment are written."""

    is_markdown: bool
    line_end: str
    margin: str  # all that precedes the text of a line
    width: int
    is_google: bool = False  # lines are filled as google-java-format fills them

    @property
    def line_break(self) -> str:
        return self.line_end + self.margin

    @property
    def blank_line(self) -> str:
        """Ends a line, and adds an empty one."""
        return self.line_end + self.margin.rstrip()

    def without(self, indentation: str) -> Self:
        """Leaves the indentation out, and keeps room for it."""
        width = self.width - len(indentation.expandtabs(_TAB_WIDTH))
        return replace(self, margin=self.margin.removeprefix(indentation), width=width)

    def within(self, indentation: str) -> Self:
        return replace(self, margin=indentation + ("/// " if self.is_markdown else " * "))

    def indented(self, blanks: str) -> Self:
        return replace(self, margin=self.margin + blanks)

    def fits(self, line: str) -> bool:
        return len(line.expandtabs(_TAB_WIDTH)) <= self.width

    def wrapped(self, text: str, label: str = "", lead: int = 0) -> str:
        """Returns what follows `label`, or `lead` columns, on its line, with the lines after it."""
        escaped = _escaped(" ".join(text.replace(_GLUE, " ").split()), self.is_markdown)
        if self.is_google:
            escaped = re.sub(f"{_GLUE}(?![@*/])", " ", escaped)
        return self.filled(escaped, label, lead)

    def filled(self, escaped: str, label: str = "", lead: int = 0) -> str:
        """The same for text that is Javadoc already."""
        escaped = re.sub(" (?=[@/])", _GLUE, escaped)
        taken = _GLUE * (len(label) + 1 if label else lead)
        lines = textwrap.wrap(
            taken + escaped,
            max(self.width - len(self.margin.expandtabs(_TAB_WIDTH)), _LEAST_TEXT_WIDTH),
            subsequent_indent=_CONTINUATION if label else "",
            break_long_words=False,
            break_on_hyphens=False,
        )
        return self.line_break.join(lines)[len(taken) :].replace(_GLUE, " ")


def _escaped(text: str, is_markdown: bool) -> str:
    """Escapes all that could end the comment, start a tag or form a Unicode escape.

    Markdown gets entities too: after a backslash at a line's end, javac loses the next line's tag.
    """
    special = _MARKDOWN_SPECIAL if is_markdown else _JAVADOC_SPECIAL
    parts = CODE_SPAN.split(text)
    for index, part in enumerate(parts):
        plain = special.sub(lambda match: _entity(match[0]), part)
        if index % 2 == 0:
            parts[index] = plain
            continue
        # Two spans that touch would read as one in Markdown.
        if _ENDS_CODE.search(part) or (index > 1 and not parts[index - 1]):
            code = f"<code>{plain}</code>"
        elif _LINK.fullmatch(part) and not (is_markdown and "[" in part):
            code = f"[{part}]" if is_markdown else f"{{@link {part}}}"
        else:
            code = f"`{part}`" if is_markdown else f"{{@code {part}}}"
        parts[index] = code.replace(" ", _GLUE)
    # A slash must not start a line either: a margin may end in a star or a slash.
    opener = f"(?:/|{_BLOCK_MARK})" if is_markdown else "/"
    text = re.sub(f" (?={opener})", _GLUE, "".join(parts))
    return re.sub(f"^{opener}", lambda mark: mark[0][:-1] + _entity(mark[0][-1]), text)


def _entity(character: str) -> str:
    return _ENTITIES.get(character, f"&#{ord(character)};")
