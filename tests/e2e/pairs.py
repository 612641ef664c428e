"""Every pair of the commands that write, and what a file must be after each."""

import itertools
from typing import NamedTuple

from tests.e2e.editors import COMMENT

_STALE_TAG = "     * @return what was left over\n"
_SUMMARY = "Throws it all away."
SOURCE = f"""/** Holds a size. */
public class Pair {{
    /**
     * {_SUMMARY}
     *
     * @param kept how many stay
{_STALE_TAG}     */
    public void clear(int kept) {{ size = kept; }}

    public int count() {{ return size; }}

    public void grow() {{ size++; }}
}}
"""
_MEMBERS = ("clear", "count", "grow")


class Command(NamedTuple):
    verb: str
    member: str

    @property
    def line(self):
        """That of the member's header, from 1."""
        return SOURCE[: SOURCE.index(f" {self.member}(")].count("\n") + 1


UPDATE, REPLACE = Command("generate", "clear"), Command("replace-summary", "clear")
GENERATE, WHOLE_FILE = Command("generate", "count"), Command("document-file", "count")
_OTHER = Command("generate", "grow")
PAIRS = [
    *itertools.product([UPDATE, REPLACE, GENERATE, WHOLE_FILE], repeat=2),
    (GENERATE, _OTHER),
    (_OTHER, GENERATE),
]


def is_done(text, commands):
    """Of two that rewrite one comment, the second may find it changed and do nothing."""
    rewrites = {UPDATE: _STALE_TAG not in text, REPLACE: _SUMMARY not in text}
    asked = [is_rewritten for command, is_rewritten in rewrites.items() if command in commands]
    has_comments = all(f"*/\n{_header(name)}" in text for name in _documented(commands))
    return has_comments and (any(asked) or not asked)


def check(text, commands):
    """The code is as it was, with one whole comment above each member that was to get one."""
    assert is_done(text, commands), (commands, text)
    assert COMMENT.sub("", text) == COMMENT.sub("", SOURCE), (commands, text)
    assert len(COMMENT.findall(text)) == len(_documented(commands)), (commands, text)
    assert text.count("     * @param kept how many stay\n") == 1, (commands, text)
    assert UPDATE in commands or _STALE_TAG in text, (commands, text)
    assert REPLACE in commands or _SUMMARY in text, (commands, text)


def _documented(commands):
    return _MEMBERS if WHOLE_FILE in commands else {"clear", *(each.member for each in commands)}


def _header(name):
    return next(line for line in SOURCE.split("\n") if f" {name}(" in line)
