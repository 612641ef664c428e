"""Finds the packages that have no file for their comment, and drafts a `package-info.java`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.document import PACKAGE_INFO
from hierarchynet.project.index import ProjectIndex
from hierarchynet.project.projects import Projects, project_root
from hierarchynet.project.reading import read_package
from hierarchynet.text.charsets import to_bytes
from hnet_server.cli.source_file import SourceFile


def missing_package_infos(paths: Iterable[Path], encoding: str | None) -> Iterator[Path]:
    """A package in two folders, as under `main` and `test`, gets one, in the first."""
    projects, seen = Projects(), set()
    for folder, path in {path.parent: path for path in paths}.items():
        with suppress(HierarchyNetError, OSError):  # the file's own turn reports those
            package = read_package(SourceFile.read(path, encoding).document.tree.root_node)
            if not package or _is_resource(path, package):
                continue
            index = projects.index_for(path, package)
            if (index, package) not in seen and not _has_comment_file(index, path, package):
                yield folder / PACKAGE_INFO
            seen.add((index, package))


def _has_comment_file(index: ProjectIndex, file: Path, package: str) -> bool:
    """Javadoc would ignore a `package.html` once there is a `package-info.java`."""
    ending = "/" + package.replace(".", "/")
    alike = index.listed().folders_named.get(package.rpartition(".")[2], ())
    folders = {file.parent, *(Path(each) for each in alike if each.endswith(ending))}
    for folder in folders:
        if (folder / PACKAGE_INFO).exists() and not _is_resource(folder / PACKAGE_INFO, package):
            return True
        top = _source_folder(folder, package).parent
        places = folder, *(top / f"{each}{ending}" for each in ("javadoc", "resources"))
        if any((each / "package.html").exists() for each in places):
            return True
    return False


def _is_resource(file: Path, package: str) -> bool:
    """A build only copies such a file. A package may be named `resources` too."""
    sources = _source_folder(file.parent.resolve(), package)
    within = sources.parts[len(project_root(file, package).parts) - 1 :]
    return any(each.rpartition("-")[2] == "resources" for each in within)


def _source_folder(folder: Path, package: str) -> Path:
    parts = tuple(package.split("."))
    return Path(*folder.parts[: -len(parts)]) if folder.parts[-len(parts) :] == parts else folder


def drafted_content(path: Path, encoding: str | None) -> bytes:
    """The declaration alone, with the line ends of a file beside it."""
    for neighbour in sorted(path.parent.glob("*.java")):
        with suppress(HierarchyNetError, OSError):
            file = SourceFile.read(neighbour, encoding)
            if package := read_package(file.document.tree.root_node):
                return to_bytes(f"package {package};{file.document.line_end_near(0)}", file.codec)
    raise HierarchyNetError("no file beside it names the package")
