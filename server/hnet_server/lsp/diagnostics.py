"""Publishes stale tags and missing Javadoc once typing pauses."""

import asyncio
from functools import partial

from lsprotocol import types

from hierarchynet.project.view import FileView
from hnet_server.ide.problems import problems_of
from hnet_server.ide.reports import Problem
from hnet_server.lsp.conversion import to_diagnostic
from hnet_server.lsp.server import JavadocServer

_PAUSE = 0.3  # seconds
# While the code does not parse, the marks from before it broke are the better ones.
_PAUSE_WHILE_BROKEN = 2.0
_MEMBERS_AT_ONCE = 50  # so that a change soon stops the check of a long file


def register(server: JavadocServer) -> None:
    publisher = _Publisher(server)
    server.protocol.listeners.append(publisher.schedule)
    server.protocol.on_project_change = publisher.schedule_review


def _are_current(views: set[FileView]) -> bool:
    return all(view.is_current() for view in views)


class _Publisher:
    def __init__(self, ls: JavadocServer) -> None:
        self._ls = ls
        self._checks: dict[str, asyncio.Task[None]] = {}
        self._marked: set[str] = set()
        self._views: dict[str, set[FileView]] = {}  # what each file's last check knew of others
        self._review: asyncio.Task[None] | None = None

    def schedule_review(self) -> None:
        if self._review:
            self._review.cancel()
        self._review = asyncio.create_task(self._check_dependents())

    async def _check_dependents(self) -> None:
        """Checks again the open files whose marks rest on what has changed in another."""
        await asyncio.sleep(_PAUSE)
        for uri, check in self._checks.copy().items():
            await asyncio.wait([check])
            views = self._views.get(uri)
            if views and not await self._ls.analyse(partial(_are_current, views.copy())):
                self.schedule(uri)

    def schedule(self, uri: str) -> None:
        self._views.pop(uri, None)
        is_new = uri not in self._checks
        if not is_new:
            self._checks.pop(uri).cancel()
        if uri in self._ls.protocol.files:
            self._checks[uri] = asyncio.create_task(self._check(uri, is_new))
        else:
            self._publish(uri, [], None)

    async def _check(self, uri: str, is_new: bool) -> None:
        """Any change cancels it, so the file stays the newest across each wait."""
        settings = self._ls.settings(uri)
        if not (
            settings.report_stale_tags or settings.report_missing_javadoc or settings.reads_prose
        ):
            return self._publish(uri, [], None)
        await asyncio.sleep(_PAUSE)
        if (file := await self._ls.file(uri)) is None:
            return self._publish(uri, [], None)
        document = file.document
        members = await self._ls.analyse(lambda: document.declarations)
        if document.tree.root_node.has_error and not is_new:
            await asyncio.sleep(_PAUSE_WHILE_BROKEN)

        def check(start: int) -> list[types.Diagnostic]:
            found: list[Problem] = []
            for member in members[start : start + _MEMBERS_AT_ONCE]:
                found += problems_of(document, member, settings)
                views.update(filter(None, [document.used_view]))
            return [to_diagnostic(uri, document, problem) for problem in found]

        marks, views = [], set[FileView]()
        for start in range(0, len(members), _MEMBERS_AT_ONCE):
            marks += await self._ls.analyse(partial(check, start))
        self._views[uri] = views
        self._publish(uri, marks, file.version)

    def _publish(self, uri: str, found: list[types.Diagnostic], version: int | None) -> None:
        if found or uri in self._marked:
            params = types.PublishDiagnosticsParams(uri, found, version)
            self._ls.text_document_publish_diagnostics(params)
            (self._marked.add if found else self._marked.discard)(uri)
