"""A version of a Java file that knows its project and its past."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from threading import get_ident
from typing import Self

from hierarchynet.project.commented import Note
from hierarchynet.project.context import TypeNotes
from hierarchynet.project.history import History
from hierarchynet.project.projects import Projects
from hierarchynet.project.view import FileView
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.document import Document

PACKAGE_INFO = "package-info.java"


@dataclass(frozen=True)
class Origin:
    """What all versions of a file share. With no path, a file knows only itself and the JDK."""

    path: Path | None = None
    projects: Projects = field(default_factory=Projects)
    history: History = field(default_factory=History)


class ProjectDocument(Document):
    def __init__(self, source: bytes, java_version: int = 0, origin: Origin | None = None) -> None:
        super().__init__(source, java_version)
        self.origin = origin or Origin()
        self._notes: dict[int, TypeNotes] = {}
        self._views: dict[int, tuple[int, FileView]] = {}

    @property
    def view(self) -> FileView:
        """What the file's names refer to. Each thread has its own, until the project changes."""
        path, projects, root = self.origin.path, self.origin.projects, self.tree.root_node
        changes = projects.changes
        if (known := self._views.get(get_ident())) is None or known[0] != changes:
            view = projects.view(root, path) if path else FileView(root)
            known = self._views[get_ident()] = changes, view
        return known[1]

    @property
    def is_package_info(self) -> bool:
        return self.origin.path is not None and self.origin.path.name == PACKAGE_INFO

    def notes_beside(self, declaration: Declaration) -> Iterable[Note]:
        """The comments of the other declarations in its type, read when needed."""
        if (body := declaration.first_node.parent) is None:
            return ()
        notes = self._notes.setdefault(body.id, TypeNotes(body, self.markdown_rule))
        return notes.beside(declaration.first_node)

    def _sibling(self, source: bytes, java_version: int) -> Self:
        return type(self)(source, java_version, self.origin)
