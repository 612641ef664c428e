"""Turns generated text into lines of Javadoc or Markdown in which it stays text."""

import re
import textwrap
from dataclasses import dataclass, replace
from typing import Self

_LEAST_TEXT_WIDTH = 30
_TAB_WIDTH = 4
_CONTINUATION = "    "
_GLUE = "\0"  # a space at which no line breaks
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_JAVADOC_SPECIAL = re.compile(r"`([\w$]+)`|[&<>@{}\\*]")
_MARKDOWN_SPECIAL = re.compile(r"`([\w$]+)`|[&<>@{}\\`*_\[\]|]")
# At the start of a line these begin a list, a heading, a rule or a fence.
_BLOCK_MARK = r"\d*(?:[-+=#~]|(?<=\d)[.)](?!\S))"


@dataclass(frozen=True)
class Form:
    """How the lines of one comment are written."""

    is_markdown: bool
    line_end: str
    margin: str  # all that precedes the text of a line
    width: int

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

    def fits(self, line: str) -> bool:
        return len(line.expandtabs(_TAB_WIDTH)) <= self.width

    def wrapped(self, text: str, label: str = "") -> str:
        """Returns what follows `label` on its line, with the lines after it."""
        escaped = (_as_markdown if self.is_markdown else _as_javadoc)(" ".join(text.split()))
        lead = _GLUE * (len(label) + 1) if label else ""
        lines = textwrap.wrap(
            lead + escaped,
            max(self.width - len(self.margin.expandtabs(_TAB_WIDTH)), _LEAST_TEXT_WIDTH),
            subsequent_indent=_CONTINUATION if label else "",
            break_long_words=False,
            break_on_hyphens=False,
        )
        return self.line_break.join(lines)[len(lead) :].replace(_GLUE, " ")


def _as_javadoc(text: str) -> str:
    """Escapes all that could end the comment, start a tag or form a Unicode escape."""
    return _JAVADOC_SPECIAL.sub(
        lambda match: f"{{@code{_GLUE}{match[1]}}}" if match[1] else _entity(match[0]), text
    )


def _as_markdown(text: str) -> str:
    """Uses entities: when a line ends in a backslash escape, javac loses the next line's tag."""
    text = _MARKDOWN_SPECIAL.sub(lambda match: match[0] if match[1] else _entity(match[0]), text)
    text = re.sub(f" (?={_BLOCK_MARK})", _GLUE, text)
    return re.sub(f"^{_BLOCK_MARK}", lambda mark: mark[0][:-1] + _entity(mark[0][-1]), text)


def _entity(character: str) -> str:
    return _ENTITIES.get(character, f"&#{ord(character)};")
