"""Finds the removed file that a new one was made from."""

from collections import Counter, defaultdict
from collections.abc import Sequence

_MOST_HOLDERS = 16  # a line that more files have, such as a licence's, points to none of them


class RemovedFiles:
    def __init__(self, contents: Sequence[bytes]) -> None:
        self._contents = contents
        self._holders: dict[bytes, list[int]] = defaultdict(list)
        for number, content in enumerate(contents):
            for line in _lines(content):
                self._holders[line].append(number)

    def sources_of(self, content: bytes) -> list[bytes]:
        """The likeliest one, if it has half of the lines, as git also asks of a rename."""
        lines = _lines(content)
        holders = (self._holders.get(line, []) for line in lines)
        votes = Counter(n for each in holders if len(each) <= _MOST_HOLDERS for n in each)
        best = max(sorted(votes), key=votes.__getitem__, default=None)
        if best is None or 2 * len(lines & _lines(self._contents[best])) < len(lines):
            return []
        return [self._contents[best]]


def _lines(content: bytes) -> set[bytes]:
    return {line.strip() for line in content.splitlines()} - {b""}
