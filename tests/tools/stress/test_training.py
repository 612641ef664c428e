from tests.conftest import write_project
from tools.stress import training


def test_mining_survives_a_kill_and_a_full_disk(tmp_path):
    code = write_project(tmp_path / "code", ["box"])
    assert training.stress(["mine", code, "--workers", 1], tmp_path / "whole", 2) == (4, [])


def test_a_command_that_cannot_go_on_is_caught(tmp_path, monkeypatch):
    def careless(arguments):
        out = tmp_path / arguments[-1]
        if not out.exists():
            out.mkdir()
            (out / "result").write_text("whole")
        return 0

    monkeypatch.setattr(training, "hnet_train", careless)
    _, failures = training.stress([], tmp_path / "whole", 1)
    assert "kill at change 2 of 2: the same command gave another result" in failures[0]
    assert "fill_the_disk at change 2 of 2: status 1" in failures[1]
