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
