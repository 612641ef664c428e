"""Takes over document sync from pygls, whose buffer ends lines at form feeds and the like."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple

from cattrs import Converter
from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from hierarchynet.java.document import Document, encode
from hnet_server.lsp.conversion import apply_change


class OpenFile(NamedTuple):
    version: int
    document: Document


class JavaProtocol(LanguageServerProtocol):
    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        self.files: dict[str, OpenFile] = {}
        # Called with a URI when that file opens, changes, closes or gets other settings.
        self.listeners: list[Callable[[str], None]] = []
        # Called before them, when the user opens or edits a file.
        self.on_activity: Callable[[str], None] = lambda _: None

    @property
    def exit_status(self) -> int:
        return 0 if self._shutdown else 1

    def announce(self, uri: str) -> None:
        for listener in self.listeners:
            listener(uri)

    def warn(self, message: str) -> None:
        params = types.ShowMessageParams(types.MessageType.Warning, f"HierarchyNet: {message}")
        self.notify(types.WINDOW_SHOW_MESSAGE, params)

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(
        self, params: types.InitializeParams
    ) -> Generator[Any, Any, types.InitializeResult]:
        # Always UTF-16: jdtls speaks it, and Neovim warns when a buffer's servers differ.
        if params.capabilities.general:
            params.capabilities.general.position_encodings = None
        return (yield from super().lsp_initialize(params))

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        opened = params.text_document
        self.files[opened.uri] = OpenFile(opened.version, Document(encode(opened.text)))
        if refusal := self.files[opened.uri].document.refusal:
            self.warn(f"{opened.uri}: {refusal}")
        self.on_activity(opened.uri)
        self.announce(opened.uri)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        changed = params.text_document
        if file := self.files.pop(changed.uri, None):  # a failed change leaves no stale copy
            document = file.document
            for change in params.content_changes:
                document = apply_change(document, change)
            self.files[changed.uri] = OpenFile(changed.version, document)
            self.on_activity(changed.uri)
            self.announce(changed.uri)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self.files.pop(params.text_document.uri, None)
        self.announce(params.text_document.uri)

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    def lsp_workspace__execute_command(
        self, params: types.ExecuteCommandParams
    ) -> Generator[Any, Any, Any]:
        """pygls gives a command only its arguments, so a progress token becomes the last one."""
        if params.work_done_token is not None:
            params.arguments = [*(params.arguments or ()), params.work_done_token]
        return (yield from super().lsp_workspace__execute_command(params))
