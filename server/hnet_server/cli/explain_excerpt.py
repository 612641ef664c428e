"""The lines of a member that the terminal and the page show."""

import re
from typing import NamedTuple

from hierarchynet.results import Explanation

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_INDENT = re.compile(r"[ \t]*(?=\S)")


class CodeLine(NamedTuple):
    number: int
    start: int  # the index of `text` in the source
    text: str


def excerpt(source: str, explanation: Explanation) -> list[CodeLine]:
    """Returns what the model read of the member, without the indentation that its lines share."""
    member = explanation.member
    end = explanation.unread.start if explanation.unread else member.end
    line_start = member.start - member.column + 1
    start = member.start if source[line_start : member.start].strip() else line_start
    lines = [line for line in _LINE.finditer(source, start, end) if line[0]]
    indents = (_INDENT.match(line[1]) for line in lines)
    shared = min((len(indent[0]) for indent in indents if indent), default=0)
    return [
        CodeLine(number, line.start() + shared, line[1][shared:])
        for number, line in enumerate(lines, member.line)
    ]
