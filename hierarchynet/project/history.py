"""A file's earlier texts: those that an editor had, and then those that git has."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from hierarchynet.project.git import GitError, read_blobs, run_git
from hierarchynet.syntax.comments import doc_comment_before
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.document import Document
from hierarchynet.syntax.limits import OverLimitError
from hierarchynet.syntax.parsing import leaves, text_of

_MOST_COMMITS = 20
_MOST_EDITS = 16
_BYTES_OF_EDITS = 2_000_000


class Signature(NamedTuple):
    owner: str
    name: str
    header: tuple[str, ...]  # the tokens of its type parameters and parameters

    @classmethod
    def of(cls, member: Declaration) -> Self:
        lists = (p for p in member.header if p.type in ("type_parameters", "formal_parameters"))
        tokens = tuple(text_of(token) for part in lists for token in leaves(part))
        return cls(member.owner, member.name, tokens)


class Version(NamedTuple):
    """A documented declaration as it once was."""

    signature: Signature
    comment: str
    code: str


class History:
    """With no `path` and no edits, it is empty. `as_utf8` converts what git has."""

    def __init__(self, path: Path | None = None, as_utf8: Callable[[bytes], bytes] = bytes) -> None:
        self._path, self._as_utf8 = path, as_utf8
        self._opened: list[bytes] = []
        self._edited: deque[bytes] = deque(maxlen=_MOST_EDITS)
        self._run: Hashable | None = None
        self._versions_in = lru_cache(_MOST_EDITS + _MOST_COMMITS + 2)(_versions_in)

    def note_edit(self, before: bytes, run: Hashable | None) -> None:
        """Keeps the text from before a `run` of like edits, or from before any other edit."""
        if not self._opened:
            self._opened.append(before)
        elif run is None or run != self._run:
            self._edited.append(before)
            while len(self._edited) > 1 and len(self._edited) * len(before) > _BYTES_OF_EDITS:
                self._edited.popleft()
        self._run = run

    def versions_with(self, word: str) -> Iterator[list[Version]]:
        """Yields the declarations of each earlier text that has the word, the newest first."""
        for source in self._sources():
            if word.encode() in source:
                yield self._versions_in(source)

    def _sources(self) -> Iterator[bytes]:
        yield from [*self._opened, *self._edited][::-1]
        yield from self._committed

    @cached_property
    def _committed(self) -> list[bytes]:
        """The staged text comes first."""
        if self._path is None:
            return []
        path = self._path.resolve()
        name = f"./{path.name}"
        with suppress(GitError, UnicodeError):
            listing = ("rev-list", f"--max-count={_MOST_COMMITS}", "--ignore-missing", "HEAD")
            commits = run_git(path.parent, *listing, "--", f":(literal){name}").decode().split()
            blobs = read_blobs(path.parent, [f"{commit}:{name}" for commit in ("", *commits)])
            return list(map(self._as_utf8, dict.fromkeys(blobs)))
        return []


def _versions_in(source: bytes) -> list[Version]:
    try:
        declarations = Document(source).declarations
    except OverLimitError:
        return []
    return [
        Version(Signature.of(each), comment, source[each.start : each.end].decode(errors="replace"))
        for each in declarations
        if "@param" in (comment := doc_comment_before(each.first_node) or "")
    ]
