"""Keeps the projects' indexes up with the disk, and fills them while the server has no other work.

As in `disk_watch`, only a message starts anything, so a resting server never wakes.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from time import monotonic

from lsprotocol import types

from hierarchynet.project.document import ProjectDocument
from hnet_server.lsp.conversion import path_of
from hnet_server.lsp.server import JavadocServer

_QUIET = 1.0  # seconds without a message, after which files are read ahead
_SECONDS_BETWEEN_LISTINGS = 30


def register(server: JavadocServer) -> None:
    protocol, filler = server.protocol, _Filler(server)
    protocol.on_message.append(filler.postpone)
    protocol.on_open = filler.list_project

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def files_changed(params: types.DidChangeWatchedFilesParams) -> None:
        for change in params.changes:
            if (path := path_of(change.uri)) and path.suffix == ".java":
                is_gone = change.type == types.FileChangeType.Deleted
                (protocol.projects.remove if is_gone else protocol.projects.update)(path)
        protocol.on_project_change()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        if path := path_of(params.text_document.uri):
            protocol.projects.update(path)


class _Filler:
    def __init__(self, server: JavadocServer) -> None:
        self._server = server
        self._thread = ThreadPoolExecutor(1, "index")
        self._stop = Event()
        self._timer: asyncio.TimerHandle | None = None
        self._listed_at = monotonic()

    def list_project(self, uri: str) -> None:
        """The first question will need the list, and git makes it while the model loads."""
        if file := self._server.open_file(uri):
            self._thread.submit(file.document.list_project)

    def postpone(self) -> None:
        self._stop.set()
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_QUIET, self._start)

    def _start(self) -> None:
        """The server is also busy while a model loads."""
        if self._server.is_busy:
            return self.postpone()
        files = map(self._server.open_file, list(self._server.protocol.files))
        documents = [file.document for file in files if file and file.document.origin.path]
        self._stop = Event()
        self._thread.submit(self._fill, documents, self._stop, asyncio.get_running_loop())

    def _fill(
        self, documents: list[ProjectDocument], stop: Event, loop: asyncio.AbstractEventLoop
    ) -> None:
        protocol = self._server.protocol
        if monotonic() - self._listed_at > _SECONDS_BETWEEN_LISTINGS:
            self._listed_at = monotonic()
            if protocol.projects.notice_changes(thoroughly=True):
                loop.call_soon_threadsafe(protocol.on_project_change)
        for index in {each.index for each in documents if not (stop.is_set() or each.refusal)}:
            index.fill(stop=stop)
