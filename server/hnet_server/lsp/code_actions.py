"""Lists the code actions, and makes their edits when one is chosen."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any

from cattrs import BaseValidationError, Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.writing.describing import describe
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.actions import Action, Offer, can_replace_summary, offers, summary_offers
from hnet_server.ide.batch import plan
from hnet_server.ide.bookmark import Bookmark
from hnet_server.ide.edits import Edit
from hnet_server.ide.targets import declaration_near
from hnet_server.lsp import whole_file
from hnet_server.lsp.conversion import to_diagnostic, to_offset
from hnet_server.lsp.editing import Turn, workspace_edit
from hnet_server.lsp.protocol import OpenFile
from hnet_server.lsp.server import JavadocServer

COMMAND = "hierarchynet.generate"
_QUICK_FIX, _REWRITE = "quickfix", "refactor.rewrite"
_SUMMARY, _SOURCE = "refactor.rewrite.summary", "source.javadoc"
_OPTIONS = types.CodeActionOptions([_QUICK_FIX, _REWRITE, _SUMMARY, _SOURCE], resolve_provider=True)
_LITERALS = "text_document.code_action.code_action_literal_support"

_CONVERTER = Converter()

Listed = types.CodeAction | types.Command


@dataclass
class Request:
    """What the client hands back when an action is chosen."""

    uri: str
    bookmark: Bookmark
    action: Action


def register(server: JavadocServer) -> None:
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, _OPTIONS)(list_actions)
    server.feature(types.CODE_ACTION_RESOLVE)(resolve)
    server.command(COMMAND)(execute)


async def list_actions(ls: JavadocServer, params: types.CodeActionParams) -> list[Listed]:
    """Editors ask at every cursor move, so what is slow is listed only when a person asks."""
    uri, context = params.text_document.uri, params.context
    can_apply, turn = ls.client_has("workspace.apply_edit"), Turn(ls, uri)
    if ls.unseen_edits.is_behind(uri):  # the range is in a text that we do not have yet
        with suppress(JsonRpcException):
            await ls.unseen_edits.wait(uri, monotonic())
    if not (can_apply or ls.client_has(_LITERALS)) or (file := await ls.file(uri)) is None:
        return []
    document, settings = file.document, ls.settings(uri)
    only = [getattr(kind, "value", kind) for kind in context.only or ()]
    is_invoked = context.trigger_kind == types.CodeActionTriggerKind.Invoked

    def wants(kind: str) -> bool:
        return not only or any(not each or f"{kind}.".startswith(f"{each}.") for each in only)

    actions: list[Listed] = []
    cursor = to_offset(document, params.range.start)
    if member := declaration_near(document, cursor):
        bookmark = Bookmark.of(document, member)
        offered = offers(document, member, settings, cursor)
        for offer in await ls.analyse(lambda: list(offered)):  # it may read other files, or ask git
            kind = _QUICK_FIX if offer.fixes and wants(_QUICK_FIX) else _REWRITE
            if wants(kind):
                actions.append(_listed(ls, uri, file, bookmark, offer, kind))
        if ls.client_has(_LITERALS) and (_SUMMARY in only or (is_invoked and wants(_SUMMARY))):
            actions += await _summaries(ls, uri, file, member, bookmark)
    if actions and not (can_apply or _can_resolve(ls)):
        is_automatic = context.trigger_kind == types.CodeActionTriggerKind.Automatic
        return await _with_edits(ls, turn, actions, may_be_applied=not is_automatic)
    if not (can_apply and wants(_SOURCE)):
        return actions
    if only or (is_invoked and (await ls.analyse(lambda: plan(document, settings))).members):
        command = types.Command("Document this file", whole_file.COMMAND, arguments=[uri])
        actions.append(_running(ls, command, _SOURCE))
    return actions


async def resolve(ls: JavadocServer, action: types.CodeAction) -> types.CodeAction:
    if action.data is not None:
        try:
            request = _CONVERTER.structure(action.data, Request)
        except BaseValidationError as error:
            raise JsonRpcInvalidParams("This server did not offer the action.") from error
        turn = Turn(ls, request.uri)
        file, edit = await _edit(ls, turn, request)
        action.edit = workspace_edit(ls, request.uri, file, [edit])
        turn.offer(file, [edit])
    return action


async def execute(ls: JavadocServer, request: Request, *_token: Any) -> None:
    turn = Turn(ls, request.uri)
    file, edit = await _edit(ls, turn, request)
    await turn.apply(file, [edit])


def _listed(
    ls: JavadocServer, uri: str, file: OpenFile, bookmark: Bookmark, offer: Offer, kind: str
) -> Listed:
    data = _CONVERTER.unstructure(Request(uri, bookmark, offer.action))
    command = types.Command(offer.title, COMMAND, arguments=[data])
    if not ls.client_has(_LITERALS):
        return command
    action = types.CodeAction(offer.title, kind)
    action.diagnostics = [to_diagnostic(uri, file.document, each) for each in offer.fixes] or None
    if ls.client_has("text_document.code_action.is_preferred_support"):
        action.is_preferred = bool(offer.fixes) and not offer.is_choice
    if ls.client_has("workspace.apply_edit") and not _can_resolve(ls):
        action.command = command
    else:
        action.data = data
    return action


def _can_resolve(ls: JavadocServer) -> bool:
    resolvable = ls.client_has("text_document.code_action.resolve_support.properties") or ()
    return "edit" in resolvable and bool(ls.client_has("text_document.code_action.data_support"))


async def _with_edits(
    ls: JavadocServer, turn: Turn, listed: list[Listed], *, may_be_applied: bool
) -> list[Listed]:
    """Resolves one member's actions, for a client that can neither do that nor run our command."""
    actions = [each for each in listed if isinstance(each, types.CodeAction)]
    requests = [_CONVERTER.structure(action.data, Request) for action in actions]
    find = requests[0].bookmark.find
    try:
        descriptions = [await _describe(ls, request) for request in requests]
        file, member = _found(
            await (turn.take(find) if may_be_applied else ls.in_newest(turn.uri, find))
        )
    except JsonRpcException as error:
        if error.code == types.LSPErrorCodes.ContentModified:
            return []
        raise
    edits = [
        request.action.edit(file.document, member, description, ls.settings(turn.uri))
        for request, description in zip(requests, descriptions, strict=True)
    ]
    for action, edit in zip(actions, edits, strict=True):
        action.data, action.edit = None, workspace_edit(ls, turn.uri, file, [edit])
    if may_be_applied:
        turn.offer(file, edits)
    return listed


def _running(ls: JavadocServer, command: types.Command, kind: str) -> Listed:
    has_literals = ls.client_has(_LITERALS)
    return types.CodeAction(command.title, kind, command=command) if has_literals else command


async def _summaries(
    ls: JavadocServer, uri: str, file: OpenFile, member: Declaration, bookmark: Bookmark
) -> list[Listed]:
    if not (isinstance(member, Member) and can_replace_summary(file.document, member)):
        return []
    document = file.document
    notes = document.notes_beside(member)
    try:
        sentences = await ls.infer(
            uri,
            lambda model, cancel: model.alternatives(
                member, notes, view=document.view, cancel=cancel
            ),
        )
        file, found = _found(await ls.in_newest(uri, bookmark.find))
    except JsonRpcException:
        return []  # a broken model was reported already, and must not hide the other actions
    others = summary_offers(file.document, found, sentences, ls.settings(uri))
    return [_listed(ls, uri, file, bookmark, offer, _SUMMARY) for offer in others]


async def _edit(ls: JavadocServer, turn: Turn, request: Request) -> tuple[OpenFile, Edit]:
    description = await _describe(ls, request)
    file, member = _found(await turn.take(request.bookmark.find))  # the text may have changed
    return file, request.action.edit(file.document, member, description, ls.settings(request.uri))


async def _describe(ls: JavadocServer, request: Request) -> Description:
    file, member = _found(await ls.in_newest(request.uri, request.bookmark.find))
    if (tags := request.action.wanted(file.document, member)) is None:
        return Description("", [])
    return await ls.infer(request.uri, partial(describe, file.document, member, tags=tags))


def _found(search: tuple[OpenFile, Declaration | None] | None) -> tuple[OpenFile, Declaration]:
    file, member = search or (None, None)
    if file and member:
        return file, member
    message = "The declaration or its comment changed meanwhile, so nothing was written."
    raise JsonRpcException(message, types.LSPErrorCodes.ContentModified)
