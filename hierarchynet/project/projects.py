"""Finds the project that a file on disk belongs to, and keeps one index for each."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from threading import Lock

from hierarchynet.javadoc.triple_slashes import FIRST_MARKDOWN_JAVA
from hierarchynet.project.disk import Disk, stamp_of
from hierarchynet.project.files import java_names
from hierarchynet.project.git import repository_of
from hierarchynet.project.index import FilePath, ProjectIndex

_MOST_UNUSED = 4  # indexes that are kept though none of their files is open
_BUILD_FILES = (
    "pom.xml settings.gradle settings.gradle.kts build.gradle build.gradle.kts build.xml".split()
)


class Projects:
    """The indexes of the projects met so far. It passes each change to all that hold the file."""

    def __init__(self, disk: Disk | None = None) -> None:
        self._disk = disk or Disk()
        self._indexes: dict[tuple[Path, int], ProjectIndex] = {}  # the one last used is last
        self._buffers: dict[str, bytes] = {}
        self._lock = Lock()
        self.changes = 0  # a view that was made at another count may be out of date

    def __reduce__(self) -> tuple[type["Projects"], tuple[Disk]]:
        """Another process starts afresh."""
        return Projects, (self._disk,)

    def index_for(self, file: FilePath, package: str, java_version: int = 0) -> ProjectIndex:
        """All versions of Java that read `///` alike share an index."""
        is_older = 0 < java_version < FIRST_MARKDOWN_JAVA
        version = FIRST_MARKDOWN_JAVA - 1 if is_older else min(java_version, FIRST_MARKDOWN_JAVA)
        root = project_root(file, package)
        with self._lock:
            if (index := self._indexes.pop((root, version), None)) is None:
                index = index_on_disk(root, self._disk, version)
                for path, buffer in self._buffers.items():
                    if _holds(root, path):
                        index.update(path, buffer)
                self._drop_unused()
            self._indexes[root, version] = index
        return index

    def update(self, path: FilePath, buffer: bytes | None = None) -> None:
        with self._changing(path) as (spelled, indexes):
            if buffer is not None:
                self._buffers[spelled] = buffer
            for index in indexes:
                index.update(spelled, buffer)

    def close(self, path: FilePath) -> None:
        with self._changing(path) as (spelled, indexes):
            self._buffers.pop(spelled, None)
            for index in indexes:
                index.close(spelled)

    def remove(self, path: FilePath) -> None:
        with self._changing(path) as (spelled, indexes):
            for index in indexes:
                index.remove(spelled)

    def notice_changes(self, thoroughly: bool = False) -> bool:
        """Looks at the disk for what nobody has reported. Returns whether there was any."""
        with self._lock:
            indexes = list(self._indexes.values())
        changed = sum(each.notice_changes(thoroughly) for each in indexes)
        with self._lock:
            self.changes += changed
        return bool(changed)

    @contextmanager
    def _changing(self, path: FilePath) -> Iterator[tuple[str, list[ProjectIndex]]]:
        spelled = _spelled(path)
        with self._lock:
            yield spelled, [i for (root, _), i in self._indexes.items() if _holds(root, spelled)]
            self.changes += 1

    def _drop_unused(self) -> None:
        unused = [key for key in self._indexes if not any(_holds(key[0], p) for p in self._buffers)]
        for key in unused[:-_MOST_UNUSED]:
            del self._indexes[key]


def project_root(file: FilePath, package: str) -> Path:
    """The repository, else the outermost build, else the top of the file's sources.

    It depends on the file alone, so the file gets the same answers however it was reached.
    """
    folder = Path(_spelled(file)).parent
    if (top := repository_of(folder)) and not _is_shared(top):
        return top
    for above in reversed([folder, *folder.parents]):
        if any(os.path.lexists(above / name) for name in _BUILD_FILES) and not _is_shared(above):
            return above
    parts = tuple(package.split(".")) if package else ()
    sources = (
        folder.parents[len(parts) - 1] if parts and folder.parts[-len(parts) :] == parts else folder
    )
    if sources.match("src/*/java"):
        return sources.parents[1]
    return sources / parts[0] if sources != folder and _is_shared(sources) else sources


def index_on_disk(root: Path, disk: Disk | None = None, java_version: int = 0) -> ProjectIndex:
    files, read = partial(_list, Path(_spelled(root))), (disk or Disk()).read
    return ProjectIndex(files, read, _spelled, stamp_of, java_version)


def _list(root: Path) -> list[str]:
    """A loose file in a shared folder sees only the files beside it."""
    names = [each.name for each in root.glob("*.java")] if _is_shared(root) else java_names(root)
    prefix = root.as_posix().removesuffix("/")
    return [f"{prefix}/{name}" for name in names]


def _spelled(path: FilePath) -> str:
    return os.path.realpath(path).replace(os.sep, "/")


def _holds(root: Path, spelled: str) -> bool:
    return f"{spelled}/".startswith(root.as_posix().removesuffix("/") + "/")


def _is_shared(folder: Path) -> bool:
    """Whether it is, or is above, the home or temporary folder, which hold unrelated things."""
    shared = os.path.expanduser("~"), tempfile.gettempdir()
    return any(_holds(folder, _spelled_once(each)) for each in shared)


_spelled_once = cache(_spelled)
