"""Takes over document sync from pygls, whose buffer ends lines at form feeds and the like."""

from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any, NamedTuple

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import lsp_method

from hierarchynet.project.document import Origin, ProjectDocument
from hierarchynet.project.history import History
from hierarchynet.project.projects import Projects
from hierarchynet.syntax.document import encode
from hnet_server.lsp.conversion import apply_change, path_of, typing_in
from hnet_server.lsp.lifecycle import Message, StrictProtocol


class OpenFile(NamedTuple):
    version: int
    document: ProjectDocument


class JavaProtocol(StrictProtocol):
    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        self.files: dict[str, OpenFile] = {}
        self.projects = Projects()
        # Called with a URI when that file opens, changes, closes or gets other settings.
        self.listeners: list[Callable[[str], None]] = []
        # Called before them, when the user opens or edits a file.
        self.on_activity: Callable[[str], None] = lambda _: None
        self.on_open: Callable[[str], None] = lambda _: None  # called after them
        # Called when a file has changed that the open ones may depend on.
        self.on_project_change: Callable[[], None] = lambda: None
        self._refused: set[str] = set()

    def announce(self, uri: str) -> None:
        for listener in self.listeners:
            listener(uri)

    def warn(self, message: str) -> None:
        params = types.ShowMessageParams(types.MessageType.Warning, f"HierarchyNet: {message}")
        self.notify(types.WINDOW_SHOW_MESSAGE, params)

    def tell_refusal(self, uri: str, refusal: str) -> None:
        """Once for as long as the file is open, though edits may take it past a limit and back."""
        if uri in self.files and uri not in self._refused:
            self._refused.add(uri)
            self.warn(f"{path_of(uri) or uri}: {refusal}")

    def refuse(self, message: Message, error: JsonRpcException) -> None:
        """After a lost edit our text is not the editor's, and an edit of ours could damage it."""
        super().refuse(message, error)
        if message.get("method") == types.TEXT_DOCUMENT_DID_CHANGE:
            with suppress(KeyError, TypeError):
                uri = message["params"]["textDocument"]["uri"]
                self.tell_refusal(uri, f"an edit was lost, so reopen the file. {error}")
                self._forget(uri)

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(
        self, params: types.InitializeParams
    ) -> Generator[Any, Any, types.InitializeResult]:
        # Always UTF-16: jdtls speaks it, and Neovim warns when a buffer's servers differ.
        if params.capabilities.general:
            params.capabilities.general.position_encodings = None
        result = yield from super().lsp_initialize(params)
        if commands := result.capabilities.execute_command_provider:
            commands.work_done_progress = True
        return result

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        opened = params.text_document
        path = path_of(opened.uri)
        origin = Origin(path, self.projects, History(path))
        self._keep(
            opened.uri, OpenFile(opened.version, ProjectDocument(encode(opened.text), 0, origin))
        )
        self.on_open(opened.uri)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        changed = params.text_document
        if file := self.files.pop(changed.uri, None):  # a failed change leaves no stale copy
            document = file.document
            for change in params.content_changes:
                document = apply_change(document, change)
            run = typing_in(params.content_changes)
            document.origin.history.note_edit(file.document.source, run)
            self._keep(changed.uri, OpenFile(changed.version, document))

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._forget(params.text_document.uri)

    def _keep(self, uri: str, file: OpenFile) -> None:
        self.files[uri] = file
        if (path := file.document.origin.path) and path.suffix == ".java":
            self.projects.update(path, file.document.source)
            self.on_project_change()
        self.on_activity(uri)
        self.announce(uri)

    def _forget(self, uri: str) -> None:
        self.files.pop(uri, None)
        self._refused.discard(uri)
        if path := path_of(uri):
            self.projects.close(path)
            self.on_project_change()
        self.announce(uri)
