"""What `hnet doc` does when the disk, the permissions or someone else gets in its way."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from hnet_server.cli import doc
from hnet_server.model_choice import ModelChoice
from tools.paths import installed

SOURCE = b"class A {\n  public int size() { return size; }\n}\n"
NOBODY = 65534
needs_root = pytest.mark.skipif(os.getuid() != 0, reason="only root can give files away")


@pytest.fixture(autouse=True)
def file(hnet, summarizer, monkeypatch):
    monkeypatch.setattr(ModelChoice, "load", lambda *_: summarizer)
    with tempfile.TemporaryDirectory() as folder:  # pytest's own is closed to other users
        monkeypatch.chdir(folder)
        (path := Path("A.java")).write_bytes(SOURCE)
        yield path


@contextmanager
def ordinary_user():
    user = os.getuid()
    os.setresuid(user or NOBODY, user or NOBODY, user)
    try:
        yield
    finally:
        os.setresuid(user, user, user)


def assert_left_alone(result, cause, content=SOURCE):
    assert result == (1, "", f"hnet: A.java: {cause}\n0 comment(s) written in 0 file(s)\n")
    assert Path("A.java").read_bytes() == content
    assert list(Path().iterdir()) == [Path("A.java")]


def test_a_full_disk(hnet):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(SOURCE), limits[1]))
    try:
        result = hnet("doc", "--write", ".")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_left_alone(result, "File too large")


@pytest.mark.parametrize(
    ("file_mode", "folder_mode", "cause"),
    [
        (0o444, 0o777, "the file is read-only"),
        (0o222, 0o777, "Permission denied"),
        (0o666, 0o555, "its folder is read-only, so it cannot be replaced in one step"),
        pytest.param(
            0o666, 0o777, "replacing the file would change its owner or group", marks=needs_root
        ),
    ],
)
def test_a_user_without_the_right(hnet, file, file_mode, folder_mode, cause):
    hnet("doc", ".")  # imports all that it needs, from where that user may not read
    file.chmod(file_mode)
    Path().chmod(folder_mode)
    with ordinary_user():
        result = hnet("doc", "--write", ".")
    file.chmod(0o644)
    assert_left_alone(result, cause)


@needs_root
def test_root_leaves_a_file_its_owner_and_mode(hnet, file):
    os.chown(file, NOBODY, NOBODY - 1)
    file.chmod(0o2750)
    assert hnet("doc", "--write", ".")[0] == 0
    status = file.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o7777) == (NOBODY, NOBODY - 1, 0o2750)
    assert b"/**" in file.read_bytes()


def test_a_change_by_someone_else_is_kept(hnet, file, monkeypatch):
    theirs = SOURCE.replace(b"size", b"area")
    monkeypatch.setattr(os, "fsync", lambda _: file.write_bytes(theirs))
    cause = "the file changed while its comments were being written"
    assert_left_alone(hnet("doc", "--write", "."), cause, theirs)


@pytest.mark.parametrize(("number", "leftovers"), [(signal.SIGTERM, 0), (signal.SIGKILL, 1)])
def test_a_kill_while_the_new_content_is_being_saved(hnet, file, number, leftovers):
    script = f"""import os; from hnet_server.cli.main import main
os.fsync = lambda _: os.kill(os.getpid(), {int(number)})
main(["doc", "--write", "."])"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (result.returncode % 128, result.stderr) in [(number, b""), (128 - number, b"")]
    assert (file.read_bytes(), len(list(Path().glob(".hnet-*")))) == (SOURCE, leftovers)
    assert hnet("doc", "--write", ".") == (0, "", "1 comment(s) written in 1 file(s)\n")


def test_output_that_cannot_be_written():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed, Path("/dev/full").open("w") as full:
        for output, *expected in [(closed, 141, ""), (full, 2, "hnet: No space left on device\n")]:
            command = [installed("hnet"), "doc", "--check", "."]
            result = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
            assert [result.returncode, result.stderr] == expected


def test_any_name_is_written_and_can_be_printed(hnet, file):
    paths = [Path(name, f"{name}.java") for name in ("a b", "é", "\udce9")]
    for path in paths:
        path.parent.mkdir()
        shutil.copyfile(file, path)
    command = [installed("hnet"), "doc", "--check", "."]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    printed = subprocess.run(command, capture_output=True, env=ascii_only).stdout
    assert b"\\xe9.java:2: " in printed and b"\\udce9.java:2: " in printed
    assert hnet("doc", "--write", *paths)[0] == 0
    assert all(b"/**" in path.read_bytes() for path in paths)


@pytest.mark.parametrize("options", [[], ["--check", "--all"]])
def test_worker_processes_give_what_one_process_gives(hnet, monkeypatch, options):
    for index in range(8):
        Path(f"B{index}.java").write_bytes(SOURCE.replace(b"size", b"size%d" % index))
    Path("B5.java").write_bytes(b"\1" * 100)
    monkeypatch.setattr(doc, "usable_cores", lambda: 1)
    alone = hnet("doc", *options, ".")
    assert "B5.java: the file is binary" in alone[2]
    monkeypatch.setattr(doc, "usable_cores", lambda: 2)
    monkeypatch.setattr(doc, "_TRIAL_SECONDS", 0)
    monkeypatch.setattr(doc, "_FILES_PER_CHECK", 3)
    spent = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    assert hnet("doc", *options, ".") == alone
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime > spent
