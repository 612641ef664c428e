"""The hovers on a member's name and on its statements' keywords and operators.

Some editors wait for every server's hover, so ours comes in time or not at all.
"""

import asyncio

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from hierarchynet.explain.explanation import Explanation
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.members import Member
from hnet_server.ide.explained import hover_target
from hnet_server.ide.hover import HoverText
from hnet_server.lsp.conversion import to_offset, to_range
from hnet_server.lsp.server import JavadocServer

_PATIENCE = 0.075  # seconds; the rest of 100 ms is for rendering and transport
_FORMATS = list(types.MarkupKind)


def register(server: JavadocServer) -> None:
    hovers = _Hovers(server)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        try:
            async with asyncio.timeout(_PATIENCE):
                return await hovers.answer(params.text_document.uri, params.position)
        except TimeoutError:
            return None


class _Hovers:
    def __init__(self, server: JavadocServer) -> None:
        self._server = server
        self._latest: tuple[object, asyncio.Task[Explanation | None]] | None = None

    async def answer(self, uri: str, position: types.Position) -> types.Hover | None:
        if not self._server.settings(uri).hover or (file := await self._server.file(uri)) is None:
            return None
        document = file.document
        target = hover_target(document, to_offset(document, position))
        if not (target and (explanation := await self._explanation(uri, document, target.member))):
            return None
        formats = self._server.client_has("text_document.hover.content_format") or ()
        kind = next((each for each in formats if each in _FORMATS), types.MarkupKind.PlainText)
        texts = HoverText(document, explanation, kind == types.MarkupKind.Markdown)
        text = texts.of_member() if target.anchor is None else texts.of_statement(target.anchor)
        if text is None:
            return None
        span = to_range(document, *target.token.byte_range)
        return types.Hover(types.MarkupContent(kind, text), span)

    async def _explanation(
        self, uri: str, document: ProjectDocument, member: Member
    ) -> Explanation | None:
        """The work outlives a hover that gives up, until one on another member replaces it."""
        key = (document, member.start, self._server.configuration.of(uri).model)
        if self._latest is None or self._latest[0] != key:
            if self._latest:
                self._latest[1].cancel()
            self._latest = key, asyncio.create_task(self._infer(uri, document, member))
        task = self._latest[1]
        if not task.done():
            await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    async def _infer(
        self, uri: str, document: ProjectDocument, member: Member
    ) -> Explanation | None:
        notes = document.notes_beside(member)
        try:
            return await self._server.infer(
                uri,
                lambda model, cancel: model.explain(
                    member, notes, view=document.view, cancel=cancel
                ),
            )
        except JsonRpcException:  # the model did not load, which the user has been told
            self._latest = None
            return None
