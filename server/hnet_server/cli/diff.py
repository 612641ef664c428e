"""Shows the changes to a file as a unified diff."""

import io
import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher
from itertools import accumulate
from pathlib import Path

from hierarchynet.syntax.document import decode, encode
from hierarchynet.syntax.parsing import LONE_CR
from hnet_server.ide.edits import Change, Edit, spliced


def patch(path: Path, content: bytes, changes: Sequence[Change]) -> bytes:
    """For a pipe: the file's own bytes, which `git apply -p0` takes."""
    lines = (
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in hunks(content, changes)
    )
    return b"--- %b\n+++ %b\n" % ((_patch_name(_from_here(path)),) * 2) + b"".join(lines)


def creating_patch(path: Path, content: bytes) -> bytes:
    lines = _lines(content)
    header = b"--- /dev/null\n+++ %b\n@@ -0,0 +1,%d @@\n" % (
        _patch_name(_from_here(path)),
        len(lines),
    )
    return header + b"".join(b"+" + line for line in lines)


def readable_diff(path: Path, source: bytes, edits: Sequence[Edit]) -> list[str]:
    """For a terminal: lines of text."""
    changes = [(start, end, LONE_CR.sub(b"\n", encode(text))) for start, end, text in edits]
    lines = (decode(line).rstrip("\r\n") for line in hunks(LONE_CR.sub(b"\n", source), changes))
    name = _from_here(path).as_posix()
    return [f"--- {name}", f"+++ {name}", *lines]


def hunks(content: bytes, changes: Sequence[Change]) -> Iterator[bytes]:
    matcher = _NearChanges(content, changes)
    for group in matcher.get_grouped_opcodes():
        (_, old, _, new, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        yield b"@@ -%d,%d +%d,%d @@\n" % (old + 1, old_end - old, new + 1, new_end - new)
        for kind, old, old_end, new, new_end in group:
            sign = b" " if kind == "equal" else b"-"
            yield from (sign + line for line in matcher.before[old:old_end])
            if kind != "equal":
                yield from (b"+" + line for line in matcher.after[new:new_end])


class _NearChanges(SequenceMatcher[bytes]):
    """Compares only the lines that changes touch. On a whole file, difflib is quadratic."""

    def __init__(self, content: bytes, changes: Sequence[Change]) -> None:
        super().__init__(None, (), ())
        self.before, self.after = _lines(content), list[bytes]()
        self._blocks: list[Match] = []
        starts = [0, *accumulate(map(len, self.before))]
        done = 0
        for first, stop, run in _runs(starts[:-1], changes):
            self._keep(done, first)
            offset, old = starts[first], self.before[first:stop]
            moved = [(start - offset, end - offset, text) for start, end, text in run]
            new = _lines(spliced(b"".join(old), moved))
            for a, b, size in SequenceMatcher(None, old, new).get_matching_blocks():
                self._match(first + a, len(self.after) + b, size)
            self.after += new
            done = stop
        self._keep(done, len(self.before))

    def get_matching_blocks(self) -> list[Match]:
        return [*self._blocks, Match(len(self.before), len(self.after), 0)]

    def _keep(self, first: int, stop: int) -> None:
        self._match(first, len(self.after), stop - first)
        self.after += self.before[first:stop]

    def _match(self, a: int, b: int, size: int) -> None:
        last = self._blocks[-1] if self._blocks else None
        if last and (last.a + last.size, last.b + last.size) == (a, b):
            self._blocks[-1] = last._replace(size=last.size + size)
        elif size:
            self._blocks.append(Match(a, b, size))


def _runs(line_starts: list[int], changes: Sequence[Change]) -> list[tuple[int, int, list[Change]]]:
    """Groups the changes that share a line, each group with its first line and the one after."""
    runs: list[tuple[int, int, list[Change]]] = []
    for change in changes:
        first, stop = bisect_right(line_starts, change[0]) - 1, bisect_right(line_starts, change[1])
        run: list[Change] = []
        if runs and first < runs[-1][1]:
            first, _, run = runs.pop()
        run.append(change)
        runs.append((first, stop, run))
    return runs


def _lines(content: bytes) -> list[bytes]:
    return io.BytesIO(content).readlines()  # only LF ends a line of a patch


def _from_here(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _patch_name(path: Path) -> bytes:
    """Quotes a name that could otherwise be read as more lines of the patch."""
    name = os.fsencode(path.as_posix())
    if special := {byte for byte in name if byte < 32 or byte in b'"\x7f'}:
        special.add(ord("\\"))
        return b'"%s"' % b"".join(b"\\%03o" % b if b in special else bytes([b]) for b in name)
    return name + b"\t" * (b" " in name)
