import os
import stat

import pytest

from hierarchynet.atomic_files import PRIVATE, move_into_place, remove_partials, replacing


def refuse(_):
    raise OSError("refused")


def test_the_old_content_stays_until_the_block_ends(tmp_path):
    path = tmp_path / ("n" * 255)
    path.write_bytes(b"old")
    with replacing(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_bytes() == b"old"
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"new", [path])


@pytest.mark.parametrize("failing", ["block", "disk", "check"])
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failing):
    (path := tmp_path / "file").write_bytes(b"old")
    if failing == "disk":
        monkeypatch.setattr(os, "fsync", refuse)
    check = {"before_moving": refuse} if failing == "check" else {}
    with pytest.raises(OSError, match="refused"), replacing(path, **check) as file:
        file.write(b"new")
        if failing == "block":
            refuse(file)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_no_one_else_can_read_a_private_file_while_it_is_written(tmp_path):
    with replacing(tmp_path / "file", PRIVATE) as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == PRIVATE


def test_only_what_a_kill_would_leave_is_removed(tmp_path):
    (mine := tmp_path / "mine.partial").touch()
    with pytest.raises(FileNotFoundError), replacing(tmp_path / "file"):
        remove_partials(tmp_path)
        assert list(tmp_path.iterdir()) == [mine]


def test_a_folder_appears_only_when_each_of_its_files_is_on_the_disk(tmp_path, monkeypatch):
    staged, path, seen = tmp_path / "staged", tmp_path / "whole", []
    staged.mkdir()
    for name in "ab":
        (staged / name).touch()
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(path.exists()))
    move_into_place(staged, path)
    assert (seen, sorted(each.name for each in path.iterdir())) == ([False, False], ["a", "b"])
