import pytest
from lsprotocol import types

from tests.lsp_client import URI, index_of


async def heat_map(editor, position):
    params = {"textDocument": {"uri": URI}, "position": position}
    return await editor.client.protocol.send_request_async("hierarchynet/heatMap", params)


def text_in(editor, span):
    return editor.text[index_of(editor.text, span.start) : index_of(editor.text, span.end)]


async def test_the_heat_map_ranks_and_paints_the_member_at_the_cursor(editor):
    result = await heat_map(editor, editor.at("available <"))
    assert result.version == editor.version
    assert text_in(editor, result.range).startswith("public void remove(")
    assert result.summary.endswith(".")
    assert [subtree.rank for subtree in result.subtrees] == [1, 2, 3, 4, 5]
    shares = [subtree.share for subtree in result.subtrees]
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1, abs=1e-4)
    levels = {text_in(editor, span.range): span.level for span in result.spans}
    assert list(levels) == [
        "public void remove(String item, int quantity)",
        "int available = stock.getOrDefault(item, 0);",
        "available < quantity",
        'throw new IllegalArgumentException("Not enough " + item);',
        "stock.put(item, available - quantity)",
    ]
    by_rank = [levels[text_in(editor, subtree.range)] for subtree in result.subtrees]
    assert by_rank == sorted(by_rank, reverse=True)


async def test_ranges_count_utf16_units_in_the_newest_version(editor):
    index = editor.text.index("return items")
    editor.replace(index, index, 'log("😀é"); ')
    result = await heat_map(editor, editor.at("return items"))
    assert result.version == editor.version
    painted = [text_in(editor, span.range) for span in result.spans]
    assert painted[-2:] == ['log("😀é")', "return items;"]


async def test_the_indentation_before_a_member_counts_and_other_places_do_not(editor):
    assert await heat_map(editor, editor.at("    public void save"))
    for position in (editor.at("import"), editor.at("new HashMap"), types.Position(999, 0)):
        assert await heat_map(editor, position) is None
