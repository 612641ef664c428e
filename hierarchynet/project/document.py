"""A version of a Java file that knows its project and its past."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import get_ident
from typing import Self

from hierarchynet.project.commented import Note
from hierarchynet.project.context import TypeNotes
from hierarchynet.project.history import History
from hierarchynet.project.index import ProjectIndex
from hierarchynet.project.overrides import Overridden
from hierarchynet.project.projects import Projects
from hierarchynet.project.reading import read_package
from hierarchynet.project.view import FileView
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.document import Document

PACKAGE_INFO = "package-info.java"
_QUICKLY_READ_BYTES = 100_000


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

    @cached_property
    def index(self) -> ProjectIndex:
        if (path := self.origin.path) is None:
            return ProjectIndex.of()
        package = read_package(self.tree.root_node)
        return self.origin.projects.index_for(path, package, self.java_version)

    @property
    def view(self) -> FileView:
        """What the file's names refer to. Each thread has its own, while that stays true."""
        return self._view()

    def overridden(self, member: Declaration) -> Overridden:
        """After a keystroke only one method is asked about, so a long file is not read whole."""
        used = self.used_view
        is_alone = used.only == member.name if used else len(self.source) > _QUICKLY_READ_BYTES
        return self._view(member.name if is_alone else "").overridden(member.first_node)

    def _view(self, only: str = "") -> FileView:
        changes = self.origin.projects.changes
        seen, view = self._views.get(get_ident(), (0, None))
        if view is None or view.only != only or not (seen == changes or view.is_current()):
            path = self.origin.path or ""
            view = FileView(self.tree.root_node, self.index, path, self.markdown_rule, only)
        self._views[get_ident()] = changes, view
        return view

    @property
    def used_view(self) -> FileView | None:
        """The one that this thread last used, if it has needed any."""
        return self._views.get(get_ident(), (0, None))[1]

    def list_project(self) -> None:
        """Does ahead of time what the first question about another file would."""
        if self.origin.path and not self.refusal:
            self.index.listed()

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
