import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support import EXAMPLE, ROOT, installed


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_neovim_applies_the_action_and_shows_the_hover(tmp_path, line_end):
    file = tmp_path / "my café" / "Inventory.java"
    file.parent.mkdir()
    file.write_text(EXAMPLE.read_text(), newline=line_end)
    folders = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([str(Path(installed("hnet-lsp")).parent), os.environ["PATH"]])
    config, user = (
        ROOT / "editors/nvim/hierarchynet.lua",
        Path(__file__).with_name("neovim_user.lua"),
    )
    hover = subprocess.check_output(
        ["nvim", "--headless", "-u", config, "-l", user, file],
        env=os.environ | folders | {"PATH": path},
        encoding="utf-8",
        timeout=90,
    )

    text = file.read_text(encoding="utf-8")
    comment = re.search(r"    /\*\*\n     \* (.*)\n(?:     \*.*\n)+(?=    public void save)", text)
    assert "@param file " in comment[0]
    assert text.replace(comment[0], "") == "// typed after opening 🚲\n" + EXAMPLE.read_text()
    assert set(re.findall(rb"\r?\n", file.read_bytes())) == {line_end.encode()}

    assert "**Generated summary:** " + comment[1].split()[0] in hover
    line = text[: text.index("Files.write")].count("\n") + 1
    assert f"line {line}: `Files.write(file, stock.keySet())`" in hover
