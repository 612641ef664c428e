"""One version of a Java file: its UTF-8 bytes, its lines and its syntax tree."""

import re
from dataclasses import replace
from functools import cached_property
from threading import Lock
from typing import Self

import numpy as np
from numpy.typing import NDArray
from tree_sitter import Tree

from hierarchynet.javadoc.triple_slashes import MarkdownRule, is_note, markdown_rule
from hierarchynet.syntax.comments import comment_text, stands_apart
from hierarchynet.syntax.declarations import Declaration, PackageDeclaration
from hierarchynet.syntax.limits import OverLimitError
from hierarchynet.syntax.outline import declaration_at, declarations
from hierarchynet.syntax.parsing import Parsed, parse_version

_QUICKLY_PARSED_BYTES = 100_000
_CR, _LF = b"\r\n"
_PROSE = re.compile(rb"///\s*[\w`{\[@\x80-\xff]")


def encode(text: str) -> bytes:
    """An editor's buffer can hold half of a surrogate pair, which must keep its place."""
    return text.encode(errors="surrogatepass")


def decode(source: bytes) -> str:
    return source.decode(errors="surrogatepass")


class Document:
    """Never changes, so the inference thread can read it while the user types on."""

    def __init__(self, source: bytes, java_version: int = 0) -> None:
        self.source = source
        self.java_version = java_version  # 0 if unknown; it decides which `///` are doc comments
        self.is_parsed = False  # or refused
        self._tree: Tree | None = None  # until it is parsed, the earlier version's, edited
        self._is_reusable = True
        self._refusal = ""
        self._parsing = Lock()

    @property
    def refusal(self) -> str:
        """The limit that the text is past, if any. Parses on first use, as `tree` does."""
        with self._parsing:
            if not self.is_parsed:
                try:
                    parsed = self._parse()
                    self._is_reusable = parsed.is_reusable  # first, as `replaced` takes no lock
                    self._tree = parsed.tree
                except OverLimitError as error:
                    self._tree, self._refusal = None, str(error)
                self.is_parsed = True
        return self._refusal

    @property
    def tree(self) -> Tree:
        """Parses on first use, so a burst of keystrokes costs one incremental parse."""
        if self.refusal or self._tree is None:
            raise OverLimitError(self.refusal)
        return self._tree

    def _parse(self) -> Parsed:
        """Recovery from errors can depend on the earlier tree. Where that is cheap, it does not."""
        parsed = parse_version(self.source, self._tree)
        is_doubtful = self._tree is not None and parsed.tree.root_node.has_error
        is_cheap = len(self.source) <= _QUICKLY_PARSED_BYTES
        return parse_version(self.source) if is_doubtful and is_cheap else parsed

    def replaced(self, start: int, end: int, text: bytes) -> Self:
        edited = self._sibling(self.source[:start] + text + self.source[end:], self.java_version)
        if (tree := self._tree) is not None and self._is_reusable:
            new_end = start + len(text)
            # Whether a CR just before the edit ends a line by itself may have changed.
            start -= self.source[start - 1 : start] == b"\r"
            points = self.point(start), self.point(end), edited.point(new_end)
            edited._tree = tree.copy()
            edited._tree.edit(start, end, new_end, *points)
        return edited

    def in_java(self, version: int) -> Self:
        """The same text, as part of a project in that version of Java."""
        if version == self.java_version:
            return self
        other = self._sibling(self.source, version)
        if (tree := self._tree) is not None and self._is_reusable:
            other._tree = tree.copy()
        return other

    @cached_property
    def markdown_rule(self) -> MarkdownRule:
        return markdown_rule(self.source, self.java_version)

    @cached_property
    def declarations(self) -> list[Declaration]:
        return list(filter(None, map(self._own, declarations(self.tree))))

    def declaration_at(self, offset: int) -> Declaration | None:
        """The innermost one that holds the byte at `offset`."""
        found = declaration_at(self.tree, offset)
        return self._own(found) if found else None

    @property
    def is_package_info(self) -> bool:
        """Text alone does not tell."""
        return False

    def _own(self, found: Declaration) -> Declaration | None:
        if isinstance(found, PackageDeclaration) and not self.is_package_info:
            return None
        rule = self.markdown_rule
        return found if found.markdown_rule is rule else replace(found, markdown_rule=rule)

    def _sibling(self, source: bytes, java_version: int) -> Self:
        """Another version of the same file."""
        return type(self)(source, java_version)

    @cached_property
    def prefers_markdown(self) -> bool:
        """Whether most doc comments are `///`. Older code draws section headings with those."""
        if self.markdown_rule is MarkdownRule.TAGGED or b"///" not in self.source:
            return False
        balance = 0
        for member in self.declarations:
            if nodes := member.comment_nodes:
                if nodes[0].type == "block_comment":
                    balance -= 1
                elif _PROSE.match(self.source, nodes[0].start_byte):
                    balance += not (stands_apart(nodes) or is_note(comment_text(nodes)))
        return balance > 0

    @cached_property
    def _line_starts(self) -> NDArray[np.intp]:
        """Lines end at LF, CRLF or CR, as in Java and in the protocol, and nowhere else."""
        data = np.frombuffer(self.source, dtype=np.uint8)
        ends = data == _LF
        if _CR in self.source:
            ends |= (data == _CR) & ~np.append(ends[1:], False)
        return np.append(0, np.flatnonzero(ends) + 1)

    def point(self, offset: int) -> tuple[int, int]:
        """Returns the line, and the column in bytes, both from 0."""
        line = int(self._line_starts.searchsorted(offset, side="right")) - 1
        return line, offset - int(self._line_starts[line])

    def line_range(self, line: int) -> tuple[int, int]:
        """Returns a line's offsets without its line end; past the last line, the file's end."""
        starts = self._line_starts
        if line + 1 >= len(starts):
            return int(starts[line]) if line < len(starts) else len(self.source), len(self.source)
        start, following = int(starts[line]), int(starts[line + 1])
        return start, following - (2 if self.source.endswith(b"\r\n", start, following) else 1)

    def line_end_near(self, offset: int) -> str:
        """Returns the line end of the line at `offset`, or of the one above if it has none."""
        line = min(self.point(offset)[0], len(self._line_starts) - 2)
        if line < 0:
            return "\n"
        return decode(self.source[self.line_range(line)[1] : self._line_starts[line + 1]])
