"""Hands edits to the client, one at a time for each file."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from time import monotonic
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from hierarchynet.project.document import ProjectDocument
from hnet_server.ide.edits import Edit, applied
from hnet_server.lsp.conversion import to_range
from hnet_server.lsp.protocol import OpenFile
from hnet_server.lsp.server import JavadocServer
from hnet_server.lsp.unseen_edits import Fate

T = TypeVar("T")


class Turn:
    """One request's turn to edit a file. Await nothing between `take` and handing the edit over."""

    def __init__(self, ls: JavadocServer, uri: str) -> None:
        self._ls, self.uri, self._asked_at = ls, uri, monotonic()

    async def take(self, find: Callable[[ProjectDocument], T]) -> tuple[OpenFile, T] | None:
        """Searches the file as it is once no earlier edit can still land on it."""
        while True:
            newest = await self._ls.in_newest(self.uri, find)
            await self._ls.unseen_edits.wait(self.uri, self._asked_at)
            if newest is None or newest[0] is self._ls.protocol.files.get(self.uri):
                return newest

    def offer(self, file: OpenFile, alternatives: Sequence[Edit]) -> None:
        """Notes edits that go out in code actions, of which the client may apply one."""
        results = [applied(file.document.source, [edit]) for edit in alternatives]
        self._ls.unseen_edits.expect(self.uri, results, Fate.OFFERED)

    async def apply(self, file: OpenFile, edits: Sequence[Edit]) -> None:
        ls, failed = self._ls, types.LSPErrorCodes.RequestFailed
        if not ls.client_has("workspace.apply_edit"):
            raise JsonRpcException("The editor cannot apply edits.", failed)
        edit = workspace_edit(ls, self.uri, file, edits)
        answered = ls.unseen_edits.expect(
            self.uri, [applied(file.document.source, edits)], Fate.SENT
        )

        def hear(answer: Future[types.ApplyWorkspaceEditResult]) -> None:
            if not answer.cancelled():  # as it is at shutdown
                answered(not answer.exception() and answer.result().applied)

        answer = ls.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit, "Javadoc"))
        answer.add_done_callback(hear)
        try:
            # Cancelling our request does not take the edit back, so its answer still matters.
            result = await asyncio.shield(asyncio.wrap_future(answer))
        except JsonRpcException as error:
            result = types.ApplyWorkspaceEditResult(False, error.message)
        if not result.applied:
            reason = result.failure_reason or "the file may have changed meanwhile"
            raise JsonRpcException(f"The editor did not apply the comments: {reason}", failed)


def workspace_edit(
    ls: JavadocServer, uri: str, file: OpenFile, edits: Sequence[Edit]
) -> types.WorkspaceEdit:
    changes = [types.TextEdit(to_range(file.document, *edit[:2]), edit.text) for edit in edits]
    # Neovim declares only resource operations, which exist nowhere but in document changes.
    abilities = ("document_changes", "resource_operations")
    if not any(ls.client_has(f"workspace.workspace_edit.{each}") for each in abilities):
        return types.WorkspaceEdit(changes={uri: changes})
    versioned = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=file.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(versioned, changes)])
