import re

from lsprotocol import types


async def test_the_hover_explains_the_member_under_its_name(editor):
    hover = await editor.hover(editor.at("remove("))
    text = hover.contents.value
    assert hover.contents.kind == types.MarkupKind.Markdown
    assert hover.range == types.Range(editor.at("remove("), editor.at("(String item, int"))
    assert text.startswith("**Generated summary:** Removes ")
    items = re.findall(r"- \*\*(\d+)%\*\* line (\d+): `(.*)`", text)
    assert len(items) == 5
    assert abs(sum(int(share) for share, _, _ in items) - 100) <= 3
    assert all(code in editor.text.splitlines()[int(line) - 1] for _, line, code in items)
    assert re.search(r"Gate: \d+% structure, \d+% text", text)


async def test_a_members_own_comment_does_not_change_its_generated_summary(editor):
    before = await editor.hover(editor.at("remove("))
    index = editor.text.index("public void remove")
    editor.replace(index, index, "/** Paints the fence green. */ ")
    assert (await editor.hover(editor.at("remove("))).contents == before.contents


async def test_nothing_is_added_to_other_hovers(editor):
    for needle in ("containsKey", "available", "Inventory {", "public void remove"):
        assert await editor.hover(editor.at(needle)) is None
