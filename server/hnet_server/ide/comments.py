"""Renders a description as a doc comment, and places it where javac attaches it."""

import re
import textwrap
from typing import NamedTuple

from hierarchynet.java.members import Member
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.document import Document

LINE_WIDTH = 100
_LEAST_TEXT_WIDTH = 40
_TAB_WIDTH = 4
_CONTINUATION = "    "
_INDENTATION = re.compile(rb"(?:\xef\xbb\xbf)?(?:[ \t]*\f)*([ \t]*)")
_CODE_OR_SPECIAL = re.compile(r"`([\w$]+)`|[&<>@{}\\*]")
_NAMED_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_UNBREAKABLE_SPACE = "\0"


class Insertion(NamedTuple):
    offset: int
    text: str


def insertion_for(document: Document, member: Member, description: Description) -> Insertion:
    """The comment goes right before the member's first token, on lines of its own."""
    line_start = member.start - document.point(member.start)[1]
    leading = _INDENTATION.match(document.source, line_start, member.start)
    assert leading is not None
    indentation = leading[1].decode()
    lines = comment_lines(description, LINE_WIDTH - len(indentation.expandtabs(_TAB_WIDTH)))
    if leading.end() < member.start:
        lines.insert(0, "")
    separator = document.line_end_near(member.start) + indentation
    return Insertion(member.start, separator.join([*lines, ""]))


def comment_lines(description: Description, width: int) -> list[str]:
    width = max(width - len(" * "), _LEAST_TEXT_WIDTH)
    body = _wrap(_as_javadoc(description.summary), width, "")
    if description.tags:
        body.append("")
    for tag, text in description.tags:
        label = tag.label.replace(" ", _UNBREAKABLE_SPACE)
        body += _wrap(f"{label} {_as_javadoc(text)}", width, _CONTINUATION)
    return ["/**", *(f" * {line}".rstrip() for line in body), " */"]


def _as_javadoc(text: str) -> str:
    """Escapes all that could end the comment, start a tag or form a Unicode escape."""

    def replacement(match: re.Match[str]) -> str:
        if match[1]:
            return f"{{@code{_UNBREAKABLE_SPACE}{match[1]}}}"
        return _NAMED_ENTITIES.get(match[0], f"&#{ord(match[0])};")

    return _CODE_OR_SPECIAL.sub(replacement, " ".join(text.split()))


def _wrap(text: str, width: int, continuation: str) -> list[str]:
    lines = textwrap.wrap(
        text, width, subsequent_indent=continuation, break_long_words=False, break_on_hyphens=False
    )
    return [line.replace(_UNBREAKABLE_SPACE, " ") for line in lines]
