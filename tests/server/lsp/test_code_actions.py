import asyncio
import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcRequestCancelled

from tests.lsp_client import start_editor
from tools.paths import EXAMPLE

SAVE_COMMENT = re.compile(
    r"    /\*\*\n     \* [A-Z].*\.\n     \*\n     \* @param file \w.*\n"
    r"     \* @throws IOException \w.*\n     \*/\n    public void save"
)


def literal_actions(**workspace):
    kinds = types.ClientCodeActionLiteralOptions(types.ClientCodeActionKindOptions(["refactor"]))
    actions = types.CodeActionClientCapabilities(code_action_literal_support=kinds)
    return types.ClientCapabilities(
        workspace=types.WorkspaceClientCapabilities(**workspace),
        text_document=types.TextDocumentClientCapabilities(code_action=actions),
    )


async def test_generate_javadoc(editor):
    actions = await editor.actions(editor.at("Files.write"))
    assert list(actions) == ["Generate Javadoc", "Generate summary"]
    assert [action.edit for action in actions.values()] == [None, None]
    await editor.generate(editor.at("Files.write"))
    assert SAVE_COMMENT.search(editor.text)
    assert await editor.actions(editor.at("Files.write")) == {}


async def test_generate_summary(editor):
    await editor.generate(editor.at("save("), "Generate summary")
    assert re.search(r"/\*\*\n     \* [A-Z].*\.\n     \*/\n    public void save", editor.text)


async def test_the_requested_kinds_are_respected(editor):
    assert len(await editor.actions(editor.at("save("), only=["refactor"])) == 2
    assert await editor.actions(editor.at("save("), only=["quickfix", "refactor.re"]) == {}


async def test_a_changed_method_gets_no_stale_comment(editor):
    action = (await editor.actions(editor.at("save(")))["Generate Javadoc"]
    index = editor.text.index("file) throws")
    editor.replace(index, index, "renamed")
    with pytest.raises(JsonRpcException) as raised:
        await editor.client.code_action_resolve_async(action)
    assert raised.value.code == types.LSPErrorCodes.ContentModified


async def test_while_the_model_is_busy_the_user_can_list_cancel_and_type(held_model):
    async with start_editor(command=held_model.command) as editor:
        try:
            editor.open(EXAMPLE.read_text())
            action = (await editor.actions(editor.at("save(")))["Generate Javadoc"]
            editor.replace(0, 0, "// before resolving\n")
            send = editor.client.protocol.send_request_async
            requests = (send(types.CODE_ACTION_RESOLVE, action, msg_id=name) for name in "ab")
            kept, gone = map(asyncio.ensure_future, requests)
            await asyncio.sleep(0)  # lets them be sent
            editor.client.cancel_request(types.CancelParams("b"))
            with pytest.raises(JsonRpcRequestCancelled):
                await asyncio.wait_for(gone, 20)
            editor.replace(0, 0, "// while resolving\n")
            assert len(await editor.actions(editor.at("save("))) == 2
        finally:
            held_model.release()
        editor.apply((await kept).edit)
        assert SAVE_COMMENT.search(editor.text)


async def test_a_client_that_cannot_resolve_runs_a_command():
    async with start_editor(literal_actions(apply_edit=True)) as editor:
        editor.open(EXAMPLE.read_text())
        action = (await editor.actions(editor.at("save(")))["Generate Javadoc"]
        assert action.edit is None
        params = types.ExecuteCommandParams(action.command.command, action.command.arguments)
        await editor.client.workspace_execute_command_async(params)
        assert SAVE_COMMENT.search(editor.text)


async def test_a_client_that_cannot_apply_edits_gets_them_at_once():
    async with start_editor(literal_actions()) as editor:
        editor.open(EXAMPLE.read_text())
        editor.apply((await editor.actions(editor.at("save(")))["Generate Javadoc"].edit)
        assert SAVE_COMMENT.search(editor.text)


async def test_listing_needs_no_model_and_a_broken_one_is_named(tmp_path):
    async with start_editor(arguments=["--model", str(tmp_path)]) as editor:
        editor.open(EXAMPLE.read_text())
        action = (await editor.actions(editor.at("save(")))["Generate Javadoc"]
        with pytest.raises(JsonRpcException, match="is not a model bundle"):
            await editor.client.code_action_resolve_async(action)
        assert await editor.hover(editor.at("save(")) is None
        assert "is not a model bundle" in editor.client.messages[0].message
