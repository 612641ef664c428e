"""The limits on source text, which `parse` holds for the command, API, server and miner alike."""

import re
from time import monotonic, thread_time

from tree_sitter import Node, Point

from hierarchynet.errors import HierarchyNetError

MAX_BYTES = 16_000_000
MAX_BRACKETS = 500  # open at once
MAX_DEPTH = 20_000  # of the syntax tree, where each link of `a + b + c` or `else if` is a level
# The parser's processor time: a start, and more for what it has read. Real code needs a 40th.
_SECONDS, _SECONDS_PER_BYTE = 1.0, 1e-5
_CHUNK = re.compile(rb"(?s).{1,512}[\x80-\xbf]{0,3}")
_MAX_STRAY_SIGNS = 2_000  # in a row; a query takes time by the square of their number
# A text is binary if over a 32nd of its start is control characters, and more than a few.
_CONTROLS = bytes({*range(32)} - {*b"\t\n\f\r\x0e\x0f\x1b"})  # the last three are ISO 2022's
_START, _FEW = 8192, 32

_TOO_NESTED = f"brackets nest deeper than the limit of {MAX_BRACKETS}"
_NOT_JAVA = "the text has too many syntax errors to be read as Java"
_CLOSERS = frozenset(")]}>")
_NODES_PER_BRACKET = 3
# If these are left open, the parser needs memory by the square of their number.
_TYPE_ARGUMENTS = re.compile(rb"<(?:[\w\s.$\x80-\xff]++<){%d}" % MAX_BRACKETS)


class OverLimitError(HierarchyNetError):
    """Its message is the same for every text that is over the same limit."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OverLimitError(f"the file is over the limit of {MAX_BYTES // 10**6} MB")


def check_text(source: bytes) -> None:
    start = source[:_START]
    if len(start) - len(start.translate(None, _CONTROLS)) > max(len(start) / 32, _FEW):
        raise OverLimitError("the file is binary, not Java text")
    check_size(len(source))
    if _TYPE_ARGUMENTS.search(source):
        raise OverLimitError(_TOO_NESTED)


def check_nesting(root: Node) -> None:
    """Enters only the nodes that are large enough to break a limit, so it is quick."""
    pending = [(root, 0, 0)]
    while pending:
        node, brackets, depth = pending.pop()
        cursor = node.walk()
        if cursor.goto_last_child() and cursor.node is not None:
            brackets += cursor.node.type in _CLOSERS
        if brackets > MAX_BRACKETS:
            raise OverLimitError(_TOO_NESTED)
        if depth > MAX_DEPTH:
            raise OverLimitError(f"the code chains or nests deeper than the limit of {MAX_DEPTH:,}")
        room = min(_NODES_PER_BRACKET * (MAX_BRACKETS - brackets), MAX_DEPTH - depth)
        cursor.reset(node)
        goes_on, signs, is_error = cursor.goto_first_child(), 0, node.is_error
        while goes_on and (child := cursor.node) is not None:
            signs = signs + 1 if is_error and not child.is_named else 0
            if signs > _MAX_STRAY_SIGNS:
                raise OverLimitError(_NOT_JAVA)
            if child.descendant_count > room:
                pending.append((child, brackets, depth + 1))
            goes_on = cursor.goto_next_sibling()


class TimedReader:
    """Feeds the parser, and ends the text early once the parser is out of time.

    Recovery from errors can take seconds for each kilobyte of text that is far from Java.
    """

    def __init__(self, source: bytes) -> None:
        self._source, self._is_late = source, False
        self._deadline: float | None = thread_time() + _SECONDS
        self._wall_deadline = monotonic() + _SECONDS  # never the later one, and cheaper to read

    def __call__(self, offset: int, _: Point) -> bytes:
        """tree-sitter asks again for a character that it cannot decode, and crashes if none comes.

        So no chunk ends inside a character, and the text is never ended early at one.
        """
        earned = offset * _SECONDS_PER_BYTE
        if self._deadline and monotonic() > self._wall_deadline + earned:
            self._is_late |= thread_time() > self._deadline + earned
        if self._is_late:
            return b"" if self._source[offset : offset + 1].isascii() else b" "
        chunk = _CHUNK.match(self._source, offset)
        return chunk[0] if chunk else b""

    def stop_clock(self, text: bytes) -> None:
        """The tree goes on reading from here, and its nodes get their part of `text`."""
        self._source, self._deadline = text, None
        if self._is_late:
            raise OverLimitError(_NOT_JAVA)
