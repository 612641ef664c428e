"""The command that documents a whole file in one edit."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from hierarchynet.syntax.misreads import skipped_lines
from hierarchynet.writing.describing import describe
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.batch import Plan, plan
from hnet_server.ide.bookmark import digest
from hnet_server.ide.comments import new_comment
from hnet_server.lsp.editing import Turn
from hnet_server.lsp.server import JavadocServer

COMMAND = "hierarchynet.documentFile"

Report = Callable[[int, int], None]


def register(server: JavadocServer) -> None:
    server.command(COMMAND)(document_file)


async def document_file(ls: JavadocServer, uri: str, *token: Any) -> int:
    """Returns the number of comments. Members that change meanwhile are described again."""
    described: dict[str, Description] = {}
    turn = Turn(ls, uri)
    await ls.settled.wait()
    async with _progress(ls, token[0] if token else None) as report:
        while True:
            settings = replace(ls.settings(uri), skip_tests=False)  # a person has named the file
            if (planned := await turn.take(partial(plan, settings=settings))) is None:
                message = "The file is not open, or is past a limit."
                raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed)
            file, todo = planned
            document = file.document
            keyed = [(digest(member), member) for member in todo.members]
            pending = {key: member for key, member in keyed if key not in described}
            report(len(keyed) - len(pending), len(keyed))
            if not pending:
                break
            for done, (key, member) in enumerate(pending.items(), len(keyed) - len(pending) + 1):
                described[key] = await ls.infer(uri, partial(describe, document, member))
                report(done, len(keyed))
    if edits := [new_comment(document, m, described[key], settings) for key, m in keyed]:
        await turn.apply(file, edits)
    lines = await ls.analyse(partial(skipped_lines, document, todo.misread))
    if message := _outcome(todo, settings.visibility, is_whole=not lines):
        ls.window_show_message(types.ShowMessageParams(types.MessageType.Info, message))
    if lines:
        listed = ", ".join(map(str, lines[:5]))
        ls.protocol.warn(f"skipped {len(lines)} place(s) that do not parse: line {listed}")
    return len(edits)


def _outcome(todo: Plan, visibility: str, is_whole: bool) -> str:
    """Empty if the comments say it all."""
    skipped = {
        "override(s), which inherit their comments": todo.inheriting,
        f"declaration(s) below visibility '{visibility}'": todo.hidden,
        "declaration(s) that are generated, excluded or exempt": todo.exempt,
    }
    reasons = " and ".join(f"{count} {what}" for what, count in skipped.items() if count)
    said = [f"skipped {reasons}"] if reasons else []
    if is_whole and not (todo.members or todo.exempt):
        said.insert(0, f"nothing lacks Javadoc at visibility '{visibility}'")
    return f"HierarchyNet: {'; '.join(said)}." if said else ""


@asynccontextmanager
async def _progress(ls: JavadocServer, token: types.ProgressToken | None) -> AsyncIterator[Report]:
    """Yields a function that reports any progress, and raises once the user has cancelled."""
    progress = ls.work_done_progress
    if token is None and ls.client_has("window.work_done_progress"):
        with suppress(JsonRpcException):  # a token that the client turns down must not be used
            await progress.create_async(ours := str(uuid4()))
            token = ours
    if token is None:
        yield lambda done, total: None
        return
    begin = types.WorkDoneProgressBegin("Writing Javadoc", cancellable=True, percentage=0)
    progress.begin(token, begin)

    reported = 0

    def report(done: int, total: int) -> None:
        nonlocal reported
        if progress.tokens[token].cancelled():
            raise JsonRpcException("Cancelled.", types.LSPErrorCodes.RequestCancelled)
        if done in (0, reported):
            return
        reported = done
        message, percentage = f"{done} of {total}", 100 * done // total
        progress.report(token, types.WorkDoneProgressReport(message=message, percentage=percentage))

    try:
        yield report
    finally:
        progress.end(token, types.WorkDoneProgressEnd())
