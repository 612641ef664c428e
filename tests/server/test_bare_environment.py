"""The commands with no home folder, or with a closed stream."""

import os
import pwd
import subprocess

import pytest

from hierarchynet.home import home_folder
from hnet_server.cli.main import main
from hnet_server.lsp.configuration import Configuration
from hnet_train.cli import main as hnet_train
from tools.paths import EXAMPLE, installed


@pytest.fixture
def no_home(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)


def test_with_no_home_only_adding_a_model_fails(no_home, tmp_path, capsys):
    assert main(["doc", str(EXAMPLE)]) == 0
    assert main(["models", "select", "shipped"]) == main(["models"]) == 0
    shipped = capsys.readouterr().out.splitlines()[-1].split(" MB  ")[1]
    assert main(["models", "add", shipped, "--name", "ours"]) == 2
    assert "no home folder" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_with_no_home_an_untrusted_workspace_still_supplies_no_model(no_home, tmp_path):
    configuration = Configuration({}, pytest.fail)
    configuration.editor[tmp_path] = {"model": "./planted"}
    assert configuration.of((tmp_path / "A.java").as_uri()).model.model == "/planted"


def test_with_no_home_the_trainer_lends_its_libraries_one(no_home, monkeypatch):
    homes = []
    monkeypatch.setattr("hnet_train.commands.mine.run", lambda _: homes.append(home_folder()))
    assert hnet_train(["mine", "--out", "corpus"]) == 0
    assert (homes[0].exists(), home_folder()) == (False, None)


def run(redirection, command, *arguments, **streams):
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", installed(command), *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    result = subprocess.run(shell, input="", text=True, timeout=120, **streams)
    return result.returncode, result.stdout, result.stderr


def test_a_diff_to_a_closed_output_is_an_error():
    assert run(">&-", "hnet", "doc", EXAMPLE) == (2, "", "hnet: standard output is closed\n")


def test_writing_needs_no_stream(tmp_path):
    (file := tmp_path / "A.java").write_bytes(EXAMPLE.read_bytes())
    assert run("<&- >&- 2>&-", "hnet", "doc", "--write", file)[0] == 0
    assert file.read_text().count("/**") == 6


def test_messages_that_cannot_be_shown_stay_out_of_the_output():
    assert run("2>&-", "hnet", "doc", "--check", "Absent.java") == (1, "", "")
    assert run("2>/dev/full", "hnet", "models", "remove", "absent") == (2, "", "")


def test_the_server_needs_only_its_output():
    status, _, errors = run(">&-", "hnet-lsp")
    assert (status, errors.startswith("hnet-lsp: standard output is closed")) == (2, True)
    assert run("<&-", "hnet-lsp") == run("2>&-", "hnet-lsp") == (1, "", "")


def test_mining_needs_no_stream_and_names_a_lost_reader(tmp_path):
    mine = "hnet-train", "mine", EXAMPLE, "--workers", "1", "--out"
    assert run("<&- >&- 2>&-", *mine, tmp_path / "a")[0] == 0
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        status, _, errors = run("", *mine, tmp_path / "b", stdout=pipe)
    assert (status, errors) == (2, "hnet-train: [Errno 32] Broken pipe\n")
