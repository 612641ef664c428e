"""Summarizes and explains Java source text. See docs/api.md."""

from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Literal, get_args

from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.document import Origin
from hierarchynet.project.language_level import java_version
from hierarchynet.project.projects import Projects
from hierarchynet.results import Explanation, Summary
from hierarchynet.selection import Selection
from hierarchynet.writing.summarizer import Summarizer

BackendName = Literal["onnx", "torch"]
DeviceName = Literal["auto", "cpu", "cuda"]


class Model:
    """A loaded bundle: the one in `folder`, or the one that ships in the package.

    Threads may share it; their calls take turns. With a `line`, counted from 1, `source` is a whole
    file. Without one, it is a lone method or constructor. `path` is the file's place on disk, from
    which its project is read. Bad input raises HierarchyNetError.
    """

    def __init__(
        self,
        folder: str | PathLike[str] | None = None,
        *,
        backend: BackendName = "onnx",
        device: DeviceName = "auto",
    ) -> None:
        for value, choices in ((backend, get_args(BackendName)), (device, get_args(DeviceName))):
            if value not in choices:
                raise HierarchyNetError(f"{value!r} is not one of {', '.join(choices)}")
        self._summarizer = Summarizer.load(
            None if folder is None else Path(folder), backend, device
        )
        self._lock = Lock()
        self._projects = Projects()

    def summarize(
        self, source: str, line: int | None = None, *, path: str | PathLike[str] | None = None
    ) -> Summary:
        """Writes a declaration's summary, and a description for each of its tags."""
        selection = self._select(source, line, path)
        with self._lock:
            return selection.summarize(self._summarizer)

    def explain(
        self, source: str, line: int | None = None, *, path: str | PathLike[str] | None = None
    ) -> Explanation:
        """Writes a member's summary, and tells which code the model attended to."""
        selection = self._select(source, line, path)
        with self._lock:
            return selection.explain(self._summarizer)

    def _select(self, source: str, line: int | None, path: str | PathLike[str] | None) -> Selection:
        if path is None:
            return Selection(source, line)
        if line is None:
            raise HierarchyNetError("a path is that of a whole file, so give a line too")
        if "\0" in str(file := Path(path).absolute()):
            raise HierarchyNetError("a path cannot hold a NUL character")
        self._projects.notice_changes()
        return Selection(source, line, Origin(file, self._projects), java_version(file.parent))
