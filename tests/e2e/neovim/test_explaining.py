import re

import pytest

from tests.e2e.editors import SOURCE
from tests.e2e.neovim.user import LOAD_PLUGIN

MARKS = """
local namespace = vim.api.nvim_get_namespaces()["hierarchynet.heat_map"]
local marks = vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })
"""


def tinted(user):
    """Each piece of tinted code, with its highlight group."""
    lines = [line.encode() for line in user.text.split("\n")]
    return {
        lines[row][column : mark["end_col"]].decode(): mark["hl_group"]
        for _, row, column, mark in user.lua(MARKS + "return marks")
        if "hl_group" in mark
    }


def labels(user):
    marks = [mark for *_, mark in user.lua(MARKS + "return marks")]
    return "".join(chunk[0] for mark in marks for chunk in mark.get("virt_text", ()))


def show_heat_map(user, line_end="\n"):
    user.open(SOURCE, line_end)
    user.go_to("remove(")
    user.command("HierarchyNet heat-map")
    return user.until(lambda: tinted(user))


def backgrounds(user):
    groups = [f"HierarchyNetHeat{level}" for level in range(1, 6)]
    return [user.nvim.api.get_hl(0, {"name": group, "link": False}) for group in groups]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hovers_a_name_and_a_statement(user, line_end):
    user.open(SOURCE, line_end)
    on_name = user.hover("remove(")
    assert "Generated summary" in on_name
    assert "stock.put(item, available - quantity)" in on_name

    on_operator = user.hover(r"available \zs- quantity")
    assert re.search(r"Rank \d of 5", on_operator)
    assert "int available = " in on_operator  # what it depends on
    assert "Generated summary" not in on_operator


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_heat_map_tints_and_ranks_each_statement(user, line_end):
    pieces = show_heat_map(user, line_end)
    assert "stock.put(item, available - quantity)" in {piece.rstrip(";") for piece in pieces}
    assert set(pieces.values()) <= {f"HierarchyNetHeat{level}" for level in range(1, 6)}
    ranked = re.findall(r"#(\d+) \((\d+)%\)", labels(user))
    assert sorted(int(rank) for rank, _ in ranked) == [1, 2, 3, 4, 5]
    assert sum(int(share) for _, share in ranked) == pytest.approx(100, abs=3)

    user.command("HierarchyNet heat-map")
    assert user.lua(MARKS + "return marks") == []


def test_the_heat_map_follows_edits_and_the_cursor(user):
    show_heat_map(user)
    edit = 'vim.cmd("%substitute/available - quantity/available + 1/")'
    assert user.lua(edit + MARKS + "return marks") == []
    user.until(lambda: "available + 1" in "".join(tinted(user)))

    user.nvim.input("/Files.write<CR>")
    user.until(lambda: "Files.write" in "".join(tinted(user)))
    assert "available" not in "".join(tinted(user))

    user.nvim.input("gg")
    user.until(lambda: not tinted(user))


def test_the_colours_follow_the_scheme_and_leave_the_users_own(start_neovim):
    user = start_neovim(LOAD_PLUGIN + 'vim.api.nvim_set_hl(0, "HierarchyNetHeat1", { bg = 7 })')
    show_heat_map(user)
    dark = backgrounds(user)
    assert dark[0] == {"bg": 7}

    for command in ("set background=light", "colorscheme morning"):
        user.command(command)
        for before, after in zip(dark[1:], backgrounds(user)[1:], strict=True):
            assert after["bg"] >> 16 > before["bg"] >> 16
            assert after["ctermbg"] != before["ctermbg"]
