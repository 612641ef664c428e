"""The language server's state: open files, the client's abilities, settings and models."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from hierarchynet import __version__
from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.limits import OverLimitError
from hnet_server.lsp.configuration import NO_FILE, Configuration
from hnet_server.lsp.conversion import path_of
from hnet_server.lsp.protocol import JavaProtocol, OpenFile
from hnet_server.lsp.status import ModelStatus
from hnet_server.lsp.unseen_edits import UnseenEdits
from hnet_server.lsp.worker import InferenceWorker, Job, T
from hnet_server.settings import Settings


class JavadocServer(LanguageServer):
    protocol: JavaProtocol

    def __init__(self, flags: dict[str, Any], worker: InferenceWorker) -> None:
        super().__init__("hnet-lsp", __version__, protocol_cls=JavaProtocol)
        self.configuration = Configuration(flags, self.protocol.warn)
        self.settled = asyncio.Event()  # clear while the editor is being asked for its settings
        self.settled.set()
        self._analysis = ThreadPoolExecutor(2, "analysis")  # a keystroke need not wait for a check
        self._analyses = 0  # waiting or running
        self._looking = ThreadPoolExecutor(1, "disk")
        self._look: Future[None] | None = None
        self._worker = worker
        self.status = ModelStatus(self.protocol, self._worker)
        self.unseen_edits = UnseenEdits(self.protocol)
        self._active = NO_FILE  # the file last opened or edited, whose model the status shows
        self.protocol.on_activity = self._activate

    async def file(self, uri: str) -> OpenFile | None:
        """The file as it is at the call, once parsed. None if it is not open, or past a limit."""
        if (file := self.open_file(uri)) is None:
            return None
        document = file.document
        if not document.is_parsed:
            await self.analyse(lambda: document.refusal)
        if document.refusal:
            self.protocol.tell_refusal(uri, document.refusal)
            return None
        return file

    async def in_newest(
        self, uri: str, find: Callable[[ProjectDocument], T]
    ) -> tuple[OpenFile, T] | None:
        """Searches the file as it is at the return, since edits must be made against that one."""
        while file := self.open_file(uri):
            try:
                found = await self.analyse(partial(find, file.document))
            except OverLimitError as error:
                self.protocol.tell_refusal(uri, str(error))
                break
            if self.protocol.files.get(uri) is file:
                return file, found
        return None

    async def analyse(self, work: Callable[[], T]) -> T:
        """Runs what takes longer in a longer file, so that other requests are still answered."""
        look = self._look

        def after_look() -> T:
            wait([look] if look else [])  # it takes a millisecond or so
            return work()

        self._analyses += 1
        try:
            return await asyncio.wrap_future(self._analysis.submit(after_look))
        finally:
            self._analyses -= 1

    @property
    def is_busy(self) -> bool:
        return bool(self._analyses or self._worker.jobs)

    def look_at_projects(self) -> None:
        """Finds the changes on disk that the editor has not reported."""

        def look() -> None:
            if self.protocol.projects.notice_changes():
                loop.call_soon_threadsafe(self.protocol.on_project_change)

        loop = asyncio.get_running_loop()
        if self._look is None or self._look.done():
            self._look = self._looking.submit(look)

    def client_has(self, capability: str) -> Any:
        return get_capability(self.client_capabilities, capability)

    def workspace_roots(self) -> list[str | None]:
        """None, for files outside the workspace, and then the URI of each folder on disk."""
        roots = [folder.uri for folder in self.workspace.folders.values()]
        return [None, *filter(path_of, roots or [self.workspace.root_uri or ""])]

    def settings(self, uri: str) -> Settings:
        return self.configuration.of(uri).settings

    async def infer(self, uri: str, job: Job[T]) -> T:
        """Runs `job` on the inference thread, with the model that the file's settings name."""
        await self.settled.wait()
        try:
            return await self._worker.run(self.configuration.of(uri).model, job)
        except HierarchyNetError as error:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from error

    def refresh_settings(self) -> None:
        resolved = self.configuration.resolve({self._active, *self.protocol.files})
        changed = self.configuration.adopt(resolved)
        self._worker.keep_only({each.model for each in resolved.values()})
        self._activate(self._active)
        for uri in self.protocol.files.keys() & changed:
            self.protocol.announce(uri)

    def open_file(self, uri: str) -> OpenFile | None:
        """Brings the file up to date with the version of Java that its settings name."""
        if file := self.protocol.files.get(uri):
            document = file.document.in_java(self.settings(uri).java_of_comments)
            if document is not file.document:
                file = self.protocol.files[uri] = file._replace(document=document)
        return file

    def _activate(self, uri: str) -> None:
        self._active = uri
        self.status.show(self.configuration.of(uri).model)
