import re

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp_client import start_editor

INVOKED = types.CodeActionTriggerKind.Invoked
SOURCE = """class Shelf {
    /**
     * Mine 😀. More of mine.
     *
     * @param name what it is called
     */
    boolean add(String name) {
        return names.add(name);
    }

    @Override
    public String toString() { return "shelf"; }
}
"""


@pytest.fixture
async def editor():
    async with start_editor() as editor:
        editor.open(SOURCE)
        yield editor


async def test_a_signature_change_is_marked_and_fixed(editor):
    editor.substitute("String name", "String fullName, int count")
    (renamed,) = await editor.diagnostics()
    assert (renamed.source, renamed.code) == ("hierarchynet", "stale-tags")
    assert renamed.range.start == editor.at("@param")
    (action,) = (await editor.actions(renamed.range.start, only=["quickfix"])).values()
    assert (action.title, action.is_preferred) == ("Update Javadoc", True)
    assert [each.range.start for each in action.diagnostics] == [
        renamed.range.start,
        editor.at("count"),
    ]
    editor.replace(0, 0, "// typed meanwhile\n")
    editor.apply((await editor.client.code_action_resolve_async(action)).edit)
    tags = r"@param fullName what it is called\n +\* @param count \S.*@return \S"
    assert re.search(rf"More of mine\.\n +\*\n +\* {tags}", editor.text, re.DOTALL)
    assert await editor.diagnostics() == []
    assert await editor.actions(editor.at("add(")) == {}


async def test_completing_a_comment_that_is_not_stale_is_a_refactoring(editor):
    actions = await editor.actions(editor.at("add("))
    assert [(a.title, a.kind) for a in actions.values()] == [("Update Javadoc", "refactor.rewrite")]


async def test_a_comment_that_changed_meanwhile_is_not_overwritten(editor):
    action = (await editor.actions(editor.at("add(")))["Update Javadoc"]
    editor.substitute("Mine", "Ours")
    with pytest.raises(JsonRpcException) as raised:
        await editor.client.code_action_resolve_async(action)
    assert raised.value.code == types.LSPErrorCodes.ContentModified


async def test_neovim_gets_a_versioned_edit():
    async with start_editor(pytest_lsp.client_capabilities("neovim@v0.11")) as editor:
        editor.open(SOURCE)
        action = (await editor.actions(editor.at("add(")))["Update Javadoc"]
        (change,) = (await editor.client.code_action_resolve_async(action)).edit.document_changes
        assert change.text_document.version == editor.version


async def test_a_records_components_are_described(editor):
    editor.open("/** A point. */\nrecord Point<T>(T label, int row) {}")
    await editor.generate(editor.at("Point<"), "Update Javadoc")
    assert re.findall(r"\* (A point\.|@param \S+(?= \S))", editor.text) == [
        "A point.",
        "@param <T>",
        "@param label",
        "@param row",
    ]


@pytest.mark.parametrize("asking", [{"only": ["refactor.rewrite.summary"]}, {"trigger": INVOKED}])
async def test_other_summaries_are_listed_when_a_person_asks(editor, asking):
    actions = await editor.actions(editor.at("add("), **asking)
    others = [each for each in actions.values() if each.kind == "refactor.rewrite.summary"]
    assert 1 <= len(others) <= 3
    editor.apply((await editor.client.code_action_resolve_async(others[-1])).edit)
    words = re.findall(r"\w+", others[-1].title.removeprefix("Replace summary: "))
    before, after = SOURCE.split("Mine 😀. ")
    summary = editor.text.removeprefix(before).removesuffix(after)
    assert re.findall(r"\w+", summary.replace("{@code", "")) == words


async def test_an_override_can_inherit(editor):
    await editor.generate(editor.at("toString"), "Inherit Javadoc")
    assert editor.text == SOURCE.replace("@Override", "/** {@inheritDoc} */\n    @Override")


async def test_a_comment_that_became_a_heading_meanwhile_is_left_alone(editor):
    editor.substitute(SOURCE[SOURCE.index("/**") : SOURCE.index("*/") + 2], "/// Mine.")
    action = (await editor.actions(editor.at("add(")))["Update Javadoc"]
    editor.substitute("Mine.", "Mine.\n")
    with pytest.raises(JsonRpcException) as raised:
        await editor.client.code_action_resolve_async(action)
    assert raised.value.code == types.LSPErrorCodes.ContentModified


async def test_a_rename_typed_key_by_key_is_followed_in_a_comment_just_written(editor):
    editor.open("class Shelf {\n    void add(String name, int shelf) {\n    put(name);\n}\n}")
    editor.substitute("    void", "/** @param name {@code name} is mine */\n    void")
    for before in ("put(", "String "):
        start = editor.text.index(before) + len(before)
        for end in range(start + len("name"), start, -1):
            editor.replace(end - 1, end, "")
        for offset, letter in enumerate("title"):
            editor.replace(start + offset, start + offset, letter)
    editor.substitute("int shelf", "int shelf, String authorName")
    await editor.generate(editor.at("add("), "Update Javadoc")
    assert "@param title {@code title} is mine" in editor.text


async def test_a_guess_is_never_the_preferred_fix(editor):
    editor.open(SOURCE.replace("String name", "String title"))
    actions = await editor.actions(editor.at("@param"), only=["quickfix"])
    assert next(iter(actions)) == "Update Javadoc: name is now title"
    assert not any(action.is_preferred for action in actions.values())
