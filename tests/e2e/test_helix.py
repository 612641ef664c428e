"""Real Helix in a pseudo-terminal, configured by the documented snippet alone."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte
import pytest

from tests.e2e.editors import STALE, UPDATED, comment_above, environment, until
from tools.paths import ROOT, installed

SNIPPET = ROOT / "editors/helix/languages.toml"
ROWS, COLUMNS = 70, 140


class HelixUser:
    def __init__(self, file, env):
        self.file = file
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.helix = pexpect.spawn(
            shutil.which("hx"), [file.name], cwd=file.parent, env=env, dimensions=(ROWS, COLUMNS)
        )

    def read(self):
        with suppress(pexpect.TIMEOUT):
            while True:
                self.stream.feed(self.helix.read_nonblocking(65536, timeout=0.1))

    def shown(self):
        return "\n".join(self.screen.display)

    def see(self, text, pressing=""):
        """Presses again and again, as the server answers a hover with null while it is busy."""

        def press():
            self.helix.send(pressing)
            self.read()

        until(lambda: text in self.shown(), press, self.shown)

    def go_to(self, code):
        self.helix.send(f"/{re.escape(code)}\r;")

    def choose(self, title):
        """Takes the first code action, which must be `title`."""
        self.helix.send(" a")
        self.see(title)
        self.helix.send("\r")

    def save(self):
        self.see("[+]")
        self.helix.send(":write\r")
        until(lambda: "[+]" not in self.shown(), self.read, self.shown)
        return self.file.read_bytes().decode()


@pytest.fixture(params=["\n", "\r\n"])
def line_end(request):
    return request.param


@pytest.fixture
def user(tmp_path, line_end):
    config = tmp_path / "config" / "helix"
    config.mkdir(parents=True)
    shutil.copy(SNIPPET, config)
    file = tmp_path / "my café" / "Inventory.java"
    file.parent.mkdir()
    file.write_text(STALE, encoding="utf-8", newline=line_end)
    server_alone = str(Path(installed("hnet-lsp")).parent)  # jdtls would add its own actions
    terminal = {"PATH": server_alone, "TERM": "xterm-256color"}
    user = HelixUser(file, os.environ | environment(tmp_path) | terminal)
    yield user
    user.helix.close(force=True)


def test_helix_updates_generates_and_hovers(user, line_end):
    user.see("●")  # the stale tag's diagnostic
    user.go_to("remove(")
    user.choose("Update Javadoc")
    assert user.save() == UPDATED.replace("\n", line_end)

    user.go_to("Files.write")
    user.choose("Generate Javadoc")
    saved = user.save()
    comment = comment_above(saved.replace(line_end, "\n"), "public void save")
    assert "@param file " in comment
    assert saved.replace(comment.replace("\n", line_end), "") == UPDATED.replace("\n", line_end)

    user.go_to("void remove")
    user.see("Generated summary", pressing=" k")
    user.go_to("(item, available -")
    user.see("Rank ", pressing=" k")


def test_the_manual_shows_the_tested_snippet():
    _, snippet = SNIPPET.read_text().split("\n", 1)
    assert snippet in (ROOT / "docs/helix.md").read_text()
