import re

import pytest
import pytest_lsp
from lsprotocol import types

from tests.lsp_client import position_of, start_editor


async def type_above_save(editor, typed, closing=""):
    index = editor.text.index("public void save")
    editor.replace(index, index, f"{typed}{closing}\n    ")
    return await editor.completions(position_of(editor.text, index + len(typed)))


@pytest.mark.parametrize(("typed", "closing"), [("/**", ""), ("/**", " */"), ("///", "")])
async def test_the_comment_comes_as_a_snippet(editor, typed, closing):
    (item,) = await type_above_save(editor, typed, closing)
    assert (item.label, item.filter_text) == ("Javadoc (HierarchyNet)", typed)
    assert item.insert_text_format == types.InsertTextFormat.Snippet
    assert item.insert_text_mode == types.InsertTextMode.AsIs
    editor.apply_text_edit(item.text_edit)
    opening, margin, end = (r"/\*\*\n     \* ", r"     \*", r"     \*/\n")
    if typed == "///":
        opening, margin, end = "/// ", "    ///", ""
    tags = rf"{margin} @param file \$\{{2:.+\}}\n{margin} @throws IOException \$\{{3:.+\}}\n"
    comment = rf"\n    {opening}\$\{{1:.+\}}\n{margin}\n{tags}{end}    public void save"
    assert re.search(comment, editor.text, re.DOTALL)


@pytest.mark.parametrize(
    ("capabilities", "second_line"),
    [
        (pytest_lsp.client_capabilities("neovim@v0.11"), r" \* \$\{1:[A-Z]"),
        (types.ClientCapabilities(), r"     \* [A-Z]"),
    ],
)
async def test_lines_are_indented_unless_the_editor_will_do_it(capabilities, second_line):
    async with start_editor(capabilities) as editor:
        editor.open("class A {\n    public void save() {}\n}")
        (item,) = await type_above_save(editor, "/**")
        assert re.match(second_line, item.text_edit.new_text.split("\n")[1])


async def test_an_operator_or_a_broken_model_gives_nothing(tmp_path):
    async with start_editor(arguments=["--model", str(tmp_path)]) as editor:
        editor.open("class A {\n    public void save() { a = b * c; }\n}")
        assert await editor.completions(editor.at(" c;")) == []
        assert await type_above_save(editor, "/**") == []
