"""The "Generate Javadoc" and "Generate summary" actions."""

from dataclasses import asdict
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from hierarchynet.java.members import Member
from hnet_server.ide.comments import insertion_for
from hnet_server.ide.targets import Bookmark, undocumented_member_at
from hnet_server.lsp.conversion import to_offset, to_range
from hnet_server.lsp.protocol import OpenFile
from hnet_server.lsp.server import JavadocServer

COMMAND = "hierarchynet.generate"
KIND = types.CodeActionKind.RefactorRewrite
OPTIONS = types.CodeActionOptions(code_action_kinds=[KIND], resolve_provider=True)
_TITLES = {"Generate Javadoc": True, "Generate summary": False}  # whether it has tags


def register(server: JavadocServer) -> None:
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, OPTIONS)(list_actions)
    server.feature(types.CODE_ACTION_RESOLVE)(resolve)
    server.command(COMMAND)(execute)


async def list_actions(
    ls: JavadocServer, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    uri, only = params.text_document.uri, params.context.only
    file = ls.file(uri)
    if file is None or (only and not any(f"{KIND.value}.".startswith(_prefix(k)) for k in only)):
        return []
    member = undocumented_member_at(file.document, to_offset(file.document, params.range.start))
    if member is None:
        return []
    bookmark = asdict(Bookmark.of(file.document, member))
    return [
        await _action(ls, title, {"uri": uri, "bookmark": bookmark, "with_tags": with_tags})
        for title, with_tags in _TITLES.items()
    ]


async def resolve(ls: JavadocServer, action: types.CodeAction) -> types.CodeAction:
    if action.data is not None:
        action.edit = await _edit(ls, action.data)
    return action


async def execute(ls: JavadocServer, request: dict[str, Any]) -> None:
    edit = await _edit(ls, request)
    await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))


def _prefix(kind: types.CodeActionKind | str) -> str:
    name = kind.value if isinstance(kind, types.CodeActionKind) else kind
    return name and f"{name}."


async def _action(
    ls: JavadocServer, title: str, request: dict[str, Any]
) -> types.CodeAction | types.Command:
    """Runs the model only for a client that can neither resolve an action nor apply an edit."""
    command = types.Command(title=title, command=COMMAND, arguments=[request])
    if not ls.client_has("text_document.code_action.code_action_literal_support"):
        return command
    resolvable = ls.client_has("text_document.code_action.resolve_support.properties") or ()
    if "edit" in resolvable and ls.client_has("text_document.code_action.data_support"):
        return types.CodeAction(title, KIND, data=request)
    if ls.client_has("workspace.apply_edit"):
        return types.CodeAction(title, KIND, command=command)
    return types.CodeAction(title, KIND, edit=await _edit(ls, request))


async def _edit(ls: JavadocServer, request: dict[str, Any]) -> types.WorkspaceEdit:
    uri, bookmark = request["uri"], Bookmark(**request["bookmark"])
    file, member = _find(ls, uri, bookmark)
    notes, tags = file.document.notes_beside(member), None if request["with_tags"] else ()
    description = await ls.infer(
        uri, lambda model, cancel: model.describe(member, notes, tags=tags, cancel=cancel)
    )
    file, member = _find(ls, uri, bookmark)  # the user may have typed meanwhile
    offset, text = insertion_for(file.document, member, description)
    edit = types.TextEdit(to_range(file.document, offset, offset), text)
    if not ls.client_has("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={uri: [edit]})
    versioned = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=file.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(versioned, [edit])])


def _find(ls: JavadocServer, uri: str, bookmark: Bookmark) -> tuple[OpenFile, Member]:
    if (file := ls.file(uri)) and (member := bookmark.find(file.document)):
        return file, member
    message = "The method changed after the action was offered. Ask for it again."
    raise JsonRpcException(message, types.LSPErrorCodes.ContentModified)
