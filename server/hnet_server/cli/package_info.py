"""Finds the packages that have no `package-info.java`, and drafts one for each."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.document import PACKAGE_INFO
from hierarchynet.project.projects import Projects
from hierarchynet.project.reading import read_package
from hierarchynet.text.charsets import to_bytes
from hnet_server.cli.source_file import SourceFile


def missing_package_infos(paths: Iterable[Path], encoding: str | None) -> Iterator[Path]:
    """A package in two folders, as under `main` and `test`, gets one, in the first."""
    projects, seen = Projects(), set()
    for folder, path in {path.parent: path for path in paths}.items():
        with suppress(HierarchyNetError, OSError):  # the file's own turn reports those
            package = read_package(SourceFile.read(path, encoding).document.tree.root_node)
            index = projects.index_for(path, package)
            ending = f"/{package.replace('.', '/')}/{PACKAGE_INFO}"
            is_new = package and (index, package) not in seen
            seen.add((index, package))
            has_one = (folder / PACKAGE_INFO).exists() or any(
                each.endswith(ending) for each in index.paths_named(PACKAGE_INFO)
            )
            if is_new and not has_one:
                yield folder / PACKAGE_INFO


def drafted_content(path: Path, encoding: str | None) -> bytes:
    """The declaration alone, with the line ends of a file beside it."""
    for neighbour in sorted(path.parent.glob("*.java")):
        with suppress(HierarchyNetError, OSError):
            file = SourceFile.read(neighbour, encoding)
            if package := read_package(file.document.tree.root_node):
                return to_bytes(f"package {package};{file.document.line_end_near(0)}", file.codec)
    raise HierarchyNetError("no file beside it names the package")
