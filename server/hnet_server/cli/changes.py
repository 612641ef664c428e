"""Asks git which Java files have changed, and what they held before.

`git diff` would run a repository's filters, so lists of blobs are compared here.
"""

import hashlib
import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.git import read_blobs, repository_of, run_git
from hierarchynet.syntax.limits import check_size
from hnet_server.cli.renamed_files import RemovedFiles


class Entry(NamedTuple):
    mode: str
    blob: str  # empty while the file has a merge conflict


Listing = dict[str, Entry]  # by the path from the repository's top


class Versions(NamedTuple):
    """A changed file's contents."""

    earlier: tuple[bytes, ...]
    recorded: bytes | None  # what is staged or committed; None if the file on disk counts


class Changes:
    """From the `bases` to the `recorded` files, or without them, to those on disk."""

    def __init__(self, top: Path, bases: Iterable[str], recorded: Listing | None) -> None:
        self.top, self.recorded = top, recorded
        self._bases = [_tree(top, commit) for commit in dict.fromkeys(bases)]
        self.notice = ""

    @classmethod
    def staged(cls, top: Path) -> Self:
        """What a merge brings in is no change."""
        return cls(top, _heads(top), _index(top))

    @classmethod
    def since(cls, top: Path, revision: str, until: str | None = None) -> Self:
        """Starts where the histories parted, so that later work on `revision` does not count."""
        start = _commit(top, revision)
        ends = [_commit(top, until)] if until else _heads(top)
        ranges = (run_git(top, "rev-parse", f"{start}...{end}").decode().split() for end in ends)
        bases = [line[1:] for lines in ranges for line in lines if line.startswith("^")]
        changes = cls(top, bases or [start], _tree(top, ends[0]) if until else None)
        if not bases:
            changes.notice = (
                f"this clone has no history in common with {revision}, so all that differs from "
                "it counts as changed; fetch more history to narrow that"
            )
        return changes

    def is_touched(self, name: str) -> bool:
        """Whether git would list a recorded file, if only for a new mode or name."""
        entry = (self.recorded or {}).get(name)
        return entry is not None and any(base.get(name) != entry for base in self._bases or [{}])

    def versions(self, names: Iterable[str]) -> dict[str, Versions]:
        """Leaves out the files that have not changed."""
        changed = [name for name in names if self._differs(name)]
        listings = [*self._bases, self.recorded or {}]
        blobs = self._read(each[name].blob for each in listings for name in changed if name in each)
        found = {}
        for name in changed:
            if self.recorded is not None and not self.recorded[name].blob:
                raise HierarchyNetError(f"{name} has a merge conflict, so nothing of it is staged")
            recorded = None if self.recorded is None else blobs[self.recorded[name].blob]
            earlier = [blobs[base[name].blob] for base in self._bases if name in base]
            if not earlier:
                earlier = self._removed.sources_of(recorded or self._on_disk(name) or b"")
            found[name] = Versions(tuple(earlier), recorded)
        return found

    def _differs(self, name: str) -> bool:
        blobs = {base[name].blob for base in self._bases if name in base}
        if self.recorded is not None:
            return name in self.recorded and self.recorded[name].blob not in blobs
        if not blobs or (content := self._on_disk(name)) is None:
            return True
        spellings = {content, content.replace(b"\r\n", b"\n")}  # git may convert line ends
        return not any(_is_blob(each, blob) for each in spellings for blob in blobs)

    def _on_disk(self, name: str) -> bytes | None:
        """None if it cannot be read, which the file's own turn reports."""
        path = self.top / name
        try:
            check_size(path.stat().st_size)
            return path.read_bytes() if path.is_file() else None
        except (HierarchyNetError, OSError):
            return None

    @cached_property
    def _removed(self) -> RemovedFiles:
        def is_gone(name: str) -> bool:
            if self.recorded is None:
                return not os.path.lexists(f"{self.top}/{name}")
            return name not in self.recorded

        blobs = (e.blob for base in self._bases for name, e in base.items() if is_gone(name))
        return RemovedFiles(list(self._read(blobs).values()))

    def _read(self, blobs: Iterable[str]) -> dict[str, bytes]:
        wanted = list(dict.fromkeys(filter(None, blobs)))
        return dict(zip(wanted, read_blobs(self.top, wanted), strict=True)) if wanted else {}


def _is_blob(content: bytes, blob: str) -> bool:
    stored = b"blob %d\0%b" % (len(content), content)
    algorithm = "sha1" if len(blob) == 40 else "sha256"
    return hashlib.new(algorithm, stored, usedforsecurity=False).hexdigest() == blob


def _heads(top: Path) -> list[str]:
    """None before the first commit, and two during a merge."""
    return _commits(top, "HEAD", "MERGE_HEAD")


def _commit(top: Path, revision: str) -> str:
    if revision.isprintable() and (found := _commits(top, revision)):
        return found[0]
    raise HierarchyNetError(f"{top} has no commit '{revision}'; a shallow clone must fetch it")


def _commits(top: Path, *revisions: str) -> list[str]:
    """Those that exist. They go in as input, where none can pass for an option."""
    given = os.fsencode("".join(f"{each}^{{commit}}\n" for each in revisions))
    lines = run_git(top, "cat-file", "--batch-check=%(objectname)", given=given).splitlines()
    return [line.decode() for line in lines if line.isalnum()]


def _tree(top: Path, commit: str) -> Listing:
    rows = _java_rows(run_git(top, "ls-tree", "-r", "-z", commit))
    return {name: Entry(mode, blob) for (mode, _, blob), name in rows}


def _index(top: Path) -> Listing:
    """`git commit -a` and `git commit FILE` give their hooks an index of their own."""
    is_hooks = repository_of(Path.cwd().resolve()) == top
    index = os.environ.get("GIT_INDEX_FILE") if is_hooks else None
    rows = _java_rows(run_git(top, "ls-files", "--stage", "-z", index_file=index))
    return {name: Entry(mode, blob * (stage == "0")) for (mode, blob, stage), name in rows}


def _java_rows(output: bytes) -> Iterable[tuple[list[str], str]]:
    """Those of regular files, and not of links or submodules."""
    for row in os.fsdecode(output).split("\0"):
        if row.endswith(".java") and row.startswith("100"):
            fields, _, name = row.partition("\t")
            yield fields.split(), name
