import os
import subprocess

import pytest

from hnet_server.cli.main import main


@pytest.fixture
def hnet(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, with an empty model store.

    Returns the exit status, the output and the messages.
    """
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))

    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


@pytest.fixture
def git(hnet, monkeypatch):
    """Makes the folder a repository with no commit, and runs git in it."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")

    def run(*arguments, check=True):
        done = subprocess.run(["git", *arguments], capture_output=True, text=True, check=check)
        return done.returncode, done.stdout + done.stderr

    run("init", "-b", "main")
    return run
