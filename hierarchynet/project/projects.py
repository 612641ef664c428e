"""Finds the project that a file on disk belongs to, and keeps one index for each."""

import os
import tempfile
from functools import partial
from pathlib import Path

from tree_sitter import Node

from hierarchynet.project.files import java_names
from hierarchynet.project.git import repository_of
from hierarchynet.project.index import FilePath, ProjectIndex
from hierarchynet.project.reading import read_package
from hierarchynet.project.view import FileView
from hierarchynet.syntax.limits import check_size

_BUILD_FILES = (
    "pom.xml settings.gradle settings.gradle.kts build.gradle build.gradle.kts build.xml".split()
)


class Projects:
    """The indexes of the projects met so far. It passes each change to all that hold the file."""

    def __init__(self) -> None:
        self._indexes: dict[Path, ProjectIndex] = {}
        self._buffers: dict[str, bytes] = {}
        self.changes = 0  # a view that was made at another count is out of date

    def view(self, root: Node, path: FilePath) -> FileView:
        return FileView(root, self.index_for(path, read_package(root)), path)

    def index_for(self, file: FilePath, package: str) -> ProjectIndex:
        root = project_root(file, package)
        if root not in self._indexes:
            index = self._indexes.setdefault(root, index_on_disk(root))
            for path, buffer in self._buffers.copy().items():
                if _holds(root, path):
                    index.update(path, buffer)
        return self._indexes[root]

    def update(self, path: FilePath, buffer: bytes | None = None) -> None:
        if buffer is not None:
            self._buffers[_spelled(path)] = buffer
        for index in self._holding(path):
            index.update(path, buffer)
        self.changes += 1

    def close(self, path: FilePath) -> None:
        self._buffers.pop(_spelled(path), None)
        for index in self._holding(path):
            index.close(path)
        self.changes += 1

    def remove(self, path: FilePath) -> None:
        for index in self._holding(path):
            index.remove(path)
        self.changes += 1

    def _holding(self, path: FilePath) -> list[ProjectIndex]:
        return [index for root, index in self._indexes.copy().items() if _holds(root, path)]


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


def index_on_disk(root: Path) -> ProjectIndex:
    return ProjectIndex(partial(_list, Path(_spelled(root))), read_source, _spelled)


def _list(root: Path) -> list[str]:
    """A loose file in a shared folder sees only the files beside it."""
    names = [each.name for each in root.glob("*.java")] if _is_shared(root) else java_names(root)
    prefix = root.as_posix().removesuffix("/")
    return [f"{prefix}/{name}" for name in names]


def read_source(path: str) -> bytes:
    file = Path(path)
    check_size(file.stat().st_size)
    return file.read_bytes() if file.is_file() else b""  # a pipe would never end


def _spelled(path: FilePath) -> str:
    return os.path.realpath(path).replace(os.sep, "/")


def _holds(root: Path, path: FilePath) -> bool:
    return Path(_spelled(path)).is_relative_to(root)


def _is_shared(folder: Path) -> bool:
    """Whether it is, or is above, the home or temporary folder, which hold unrelated things."""
    return any(_holds(folder, each) for each in (os.path.expanduser("~"), tempfile.gettempdir()))
