"""A Java file as it is on disk, and edits to it that leave all its other bytes alone."""

import re
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tree_sitter import Query

from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.document import Origin, ProjectDocument
from hierarchynet.project.history import History
from hierarchynet.project.projects import Projects
from hierarchynet.syntax.document import decode, encode
from hierarchynet.syntax.limits import check_size, check_text
from hierarchynet.syntax.parsing import COMMENTS, LANGUAGE, find_all
from hierarchynet.text.charsets import to_bytes, to_text, with_byte_order
from hnet_server.ide.edits import Change, Edit, applied, spliced

_ADVICE = "name its encoding with --encoding"
# In Shift_JIS, GBK and Big5, these signs can be the second byte of a character.
_MAYBE_ONE_CHARACTER = re.compile(rb"[\x80-\xff][@\[\\\]^`{|}~]")
_MAYBE_INSIDE_A_CHARACTER = re.compile(rb"(?<=[\x80-\xff])[0-9@-\xff]")
_ISO_2022_SHIFT = b"\x1b$"  # after it, ASCII bytes stand for other characters


@dataclass(frozen=True)
class SourceFile:
    content: bytes
    codec: str | None  # None if it is not UTF-8 and nobody said what it is
    document: ProjectDocument

    @classmethod
    def read(
        cls,
        path: Path,
        codec: str | None = None,
        java_version: int = 0,
        projects: Projects | None = None,
    ) -> Self:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise HierarchyNetError("it is not a regular file")
        check_size(status.st_size)
        return cls.of(path.read_bytes(), codec, java_version, path, projects)

    @classmethod
    def of(
        cls,
        content: bytes,
        named: str | None = None,
        java_version: int = 0,
        path: Path | None = None,
        projects: Projects | None = None,
    ) -> Self:
        codec: str | None = with_byte_order(named or "utf-8", content)
        try:
            text = to_text(content, codec)
        except UnicodeDecodeError as error:
            if named:
                line = len(content[: error.start + 1].splitlines())
                raise HierarchyNetError(f"line {line} is not valid {named}") from error
            codec, text = None, to_text(content, None)
        if text.count("\0") * 10 > len(text):
            raise HierarchyNetError(f"it is binary, or UTF-16: {_ADVICE}")
        history = History(path, lambda earlier: encode(to_text(earlier, codec)))
        origin = Origin(path, projects or Projects(), history)
        document = ProjectDocument(encode(text), java_version, origin)
        check_text(document.source)  # or a binary file would get advice on its encoding
        if not named and _ISO_2022_SHIFT in content:
            raise HierarchyNetError(f"it has the escapes of ISO 2022: {_ADVICE}")
        if codec is None and (offset := _upsetting_byte(document)) is not None:
            line = document.point(offset)[0] + 1
            raise HierarchyNetError(f"line {line} is not UTF-8 and does not parse: {_ADVICE}")
        return cls(content, codec, document)

    def line_of(self, offset: int) -> int:
        """Counts from 1, as messages do."""
        return self.document.point(offset)[0] + 1

    def changes(self, edits: Sequence[Edit]) -> list[Change]:
        """Turns edits to the document into changes to the file's own bytes."""
        source, codec = self.document.source, self.codec
        changes, offset, position = [], 0, 0
        for start, end, text in edits:
            if codec is None and (self._may_split(start) or self._may_split(end)):
                raise HierarchyNetError(f"an edit might split a character: {_ADVICE}")
            # Only the lengths are used: some characters have two spellings, as in MS932.
            first = position + len(to_bytes(decode(source[offset:start]), codec))
            offset, position = end, first + len(to_bytes(decode(source[start:end]), codec))
            changes.append((first, position, to_bytes(text, codec)))
        if to_text(spliced(self.content, changes), codec) != decode(applied(source, edits)):
            raise HierarchyNetError(f"saving it as {codec} would change its text")
        return changes

    def _may_split(self, offset: int) -> bool:
        source = self.document.source
        is_after_mark = offset == 3 and source.startswith("\ufeff".encode())
        return not is_after_mark and bool(_MAYBE_INSIDE_A_CHARACTER.match(source, offset))


def _upsetting_byte(document: ProjectDocument) -> int | None:
    """Finds a sign in the code that may be half of a character, if the parse went wrong."""
    root, source = document.tree.root_node, document.source
    for match in _MAYBE_ONE_CHARACTER.finditer(source):
        node = root.descendant_for_byte_range(*match.span())
        if node is not None and node.type not in COMMENTS:
            # The grammar lets a string whose quote was taken for an escape run over lines.
            fragments = find_all(Query(LANGUAGE, "(string_fragment) @text"), root)
            runs_on = any(each.start_point.row != each.end_point.row for each in fragments)
            return match.start() if root.has_error or runs_on else None
    return None
