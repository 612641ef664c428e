import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from hierarchynet.project.document import ProjectDocument
from tests.lsp_client import URI, start_editor
from tests.writing import undocumented_members
from tools.java_tokens import tokens

SOURCE = """/** Holds a size. */ public class A {
    public int size() { return size; }
    /** Mine. */
    public void clear(int a) { size = 0; }
    private void grow() { size++; } protected void shrink() { size--; }
}
"""


def undocumented(text):
    return [member.name for member in undocumented_members(ProjectDocument(text.encode()))]


def document_file(editor, token=None):
    params = types.ExecuteCommandParams("hierarchynet.documentFile", [URI], token)
    return editor.client.workspace_execute_command_async(params)


@pytest.fixture
async def held_up(held_model):
    """An editor whose model loads only once `release` is called."""
    async with start_editor(command=held_model.command) as editor:
        editor.open(SOURCE)
        editor.client.progress_reports["t"] = []
        begun = editor.client.wait_for_notification(types.PROGRESS)
        running = asyncio.ensure_future(document_file(editor, "t"))

        async def release():
            await editor.actions(editor.at("size"))  # all that was sent before has been read
            held_model.release()
            return await running

        await asyncio.wait_for(begun, 20)
        yield editor, release


async def test_one_edit_documents_the_visible_members_with_progress(editor):
    editor.open(SOURCE)
    assert "Document this file" not in await editor.actions(editor.at("class"))
    (action,) = (await editor.actions(editor.at("class"), only=["source"])).values()
    assert (action.kind, action.command.arguments) == ("source.javadoc", (URI,))
    assert await document_file(editor) == 2
    assert (editor.applied, undocumented(editor.text)) == (1, ["grow"])
    assert tokens(editor.text) == tokens(SOURCE)
    (reports,) = editor.client.progress_reports.values()
    assert [getattr(each, "percentage", "end") for each in reports] == [0, 50, 100, "end"]
    assert editor.client.messages[-1].message.endswith(
        "skipped 1 declaration(s) below visibility 'protected'."
    )
    assert (await document_file(editor), editor.applied) == (0, 1)


async def test_a_menu_lists_it_only_while_there_is_work(editor):
    editor.open(SOURCE)
    asking = {"position": editor.at("class"), "trigger": types.CodeActionTriggerKind.Invoked}
    assert list(await editor.actions(**asking)) == ["Document this file"]
    await document_file(editor)
    assert await editor.actions(**asking) == {}


async def test_the_settings_shape_the_comments():
    settings = {"visibility": "private", "commentStyle": "markdown", "lineWidth": 40}
    async with start_editor(options={"settings": settings}) as editor:
        editor.open(SOURCE)
        assert await document_file(editor) == 3
        lines = [line for line in editor.text.split("\n") if line.startswith("    ///")]
        assert len(lines) >= 5
        assert max(map(len, lines)) <= 40


@pytest.mark.parametrize(("version", "added"), [(17, 1), (23, 0)])
async def test_the_version_of_java_says_whether_slashes_are_javadoc(version, added):
    async with start_editor(options={"settings": {"javaVersion": version}}) as editor:
        editor.open("class A {\n/// Runs it.\npublic void f() {} }")
        assert await document_file(editor) == added


async def test_a_swallowed_member_is_named(editor):
    editor.open("public class A {\nprivate void f() {\npublic void g() {} }\n}")
    await document_file(editor)
    assert editor.client.messages[-1].message.endswith("do not parse: line 3")


async def test_the_edit_is_made_against_what_was_typed_meanwhile(held_up):
    editor, release = held_up
    editor.substitute("int size()", "int size(int row)")
    editor.substitute("protected", "/** Also mine. */ protected")
    typed = editor.text
    assert await release() == 1
    assert "@param row" in editor.text
    assert tokens(editor.text) == tokens(typed)


async def test_cancelling_changes_nothing(held_up):
    editor, release = held_up
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams("t"))
    with pytest.raises(JsonRpcException) as raised:
        await release()
    assert raised.value.code == types.LSPErrorCodes.RequestCancelled
    assert editor.text == SOURCE
    assert isinstance(editor.client.progress_reports["t"][-1], types.WorkDoneProgressEnd)
