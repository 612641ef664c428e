"""A real protocol client around the installed `hnet-lsp`, with its own model of the text."""

import asyncio
from contextlib import asynccontextmanager

import pytest_lsp
from lsprotocol import types

from tools.paths import installed
from tools.wire import index_at, position

URI = "file:///project/A.java"
FILE = types.TextDocumentIdentifier(URI)


def position_of(text, index):
    return types.Position(**position(text, index))


def index_of(text, place):
    return index_at(text, place.line, place.character)


class Editor:
    def __init__(self, client):
        self.client, self.text, self.version = client, "", 0
        self.applied = 0  # workspace edits

    def open(self, text):
        self.text, self.version = text, 1
        item = types.TextDocumentItem(URI, "java", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def replace(self, start, end, text):
        span = types.Range(position_of(self.text, start), position_of(self.text, end))
        self.text, self.version = self.text[:start] + text + self.text[end:], self.version + 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, URI),
                [types.TextDocumentContentChangePartial(span, text)],
            )
        )

    def at(self, needle):
        return position_of(self.text, self.text.index(needle))

    def substitute(self, old, new):
        index = self.text.index(old)
        self.replace(index, index + len(old), new)

    async def actions(self, position, only=None, trigger=None):
        context = types.CodeActionContext([], only, trigger)
        params = types.CodeActionParams(FILE, types.Range(position, position), context)
        return {
            each.title: each for each in await self.client.text_document_code_action_async(params)
        }

    async def generate(self, position, title="Generate Javadoc"):
        action = (await self.actions(position))[title]
        self.apply((await self.client.code_action_resolve_async(action)).edit)

    def apply(self, workspace_edit):
        if workspace_edit.changes:
            edits = workspace_edit.changes[URI]
        else:
            (change,) = workspace_edit.document_changes
            assert change.text_document.version == self.version
            edits = change.edits
        self.applied += 1
        for edit in reversed(edits):
            self.apply_text_edit(edit)

    def apply_text_edit(self, edit):
        start, end = (index_of(self.text, each) for each in (edit.range.start, edit.range.end))
        self.replace(start, end, edit.new_text)

    async def diagnostics(self):
        """Waits for the next ones that the server publishes."""
        published = self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        await asyncio.wait_for(published, 20)
        return list(self.client.diagnostics[URI])

    async def completions(self, position):
        params = types.CompletionParams(FILE, position)
        return list(await self.client.text_document_completion_async(params))

    async def hover(self, position):
        return await self.client.text_document_hover_async(types.HoverParams(FILE, position))


@asynccontextmanager
async def start_editor(capabilities=None, arguments=(), options=None, command=None):
    client = pytest_lsp.make_test_lsp_client()
    editor = Editor(client)

    # lsprotocol reads every action that has a command as a bare Command.
    converter = client.protocol._converter
    converter.register_structure_hook(
        types.Command | types.CodeAction,
        lambda data, _: converter.structure(data, types.CodeAction),
    )

    @client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply_edit(params):
        editor.apply(params.edit)
        return types.ApplyWorkspaceEditResult(applied=True)

    await client.start_io(*(command or [installed("hnet-lsp")]), *arguments)
    capabilities = capabilities or pytest_lsp.client_capabilities("visual-studio-code")
    params = types.InitializeParams(capabilities, initialization_options=options)
    editor.server = await client.initialize_session(params)
    try:
        yield editor
    finally:
        await asyncio.wait_for(client.shutdown_session(), 20)
        await client.stop()
