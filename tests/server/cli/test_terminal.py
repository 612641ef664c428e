import subprocess
from pathlib import Path

import pexpect

from tools.paths import installed

NAME = "\x1b[2J\n\udcff.java"
SOURCE = "class A {\n  // \x1b]0;title\x07 \u202e\n  public void run() {}\n}\n"


def test_a_terminal_gets_a_progress_bar_and_only_text(hnet):
    Path(NAME).write_text(SOURCE)
    shown = pexpect.run(f"{installed('hnet')} doc . gone\x07.java", encoding="utf-8", timeout=120)
    assert "0/2" in shown
    assert r"--- \x1b[2J\n\udcff.java" in shown
    assert r"// \x1b]0;title\x07 \u202e" in shown
    assert not set(shown) & set("\x1b\x07\u202e")


def test_a_pipe_gets_no_bar_and_a_patch_that_applies(hnet):
    Path(NAME).write_text(SOURCE)
    result = subprocess.run([installed("hnet"), "doc", "."], capture_output=True)
    assert result.stderr == b"1 comment(s) proposed in 1 file(s); --write applies them\n"
    subprocess.run(["git", "apply", "-p0"], input=result.stdout, check=True)
    assert "/**" in Path(NAME).read_text()
