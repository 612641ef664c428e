"""The marks of one file follow what another declares, in a buffer or on the disk."""

import pytest

from tests.repositories import repository, write
from tools.wire import Wire, position

HEIR = "package p; /** An heir. */ public class A extends B { public void run() {} }"
WITH, WITHOUT = (f"package p; class B {{ {each} }}" for each in ("public void run() {}", ""))


@pytest.fixture(scope="module")
def server():
    with Wire() as wire:
        missing = {"reportMissingJavadoc": True}
        wire.answers["workspace/configuration"] = lambda params: [missing] * len(params["items"])
        wire.initialize()
        yield wire
        assert wire.log == ""


@pytest.fixture
def project(server, tmp_path):
    """`A.run` starts out with a mark, as it overrides nothing."""
    files = {"p/A.java": HEIR, "p/B.java": WITHOUT, ".gitignore": "build/"}
    folder = repository(tmp_path / "work", files)
    server.open((folder / "p/A.java").as_uri(), HEIR)
    assert is_marked(server, folder)
    yield folder
    server.close((folder / "p/A.java").as_uri())


def is_marked(wire, folder):
    while True:
        published = wire.message("textDocument/publishDiagnostics")["params"]
        if published["uri"] == (folder / "p/A.java").as_uri():
            return bool(published["diagnostics"])


def report(wire, *changes):
    listed = [{"uri": path.as_uri(), "type": kind} for path, kind in changes]
    wire.notify("workspace/didChangeWatchedFiles", {"changes": listed})


def test_a_buffer_wins_over_the_disk_until_it_is_closed(server, project):
    uri = (project / "p/B.java").as_uri()
    server.open(uri, WITHOUT)
    place = position(WITHOUT, WITHOUT.index("}"))
    server.change(uri, 2, place, place, "public void run() {}")
    assert not is_marked(server, project)
    server.close(uri)
    assert is_marked(server, project)


def test_reported_files_count_unless_they_are_ignored(server, project):
    write(project, {"other/p/B.java": WITH, "build/p/B.java": WITHOUT})
    (project / "p/B.java").unlink()
    created = ((project / each / "p/B.java", 1) for each in ("other", "build"))
    report(server, *created, (project / "p/B.java", 3))
    assert not is_marked(server, project)


def test_a_change_that_nobody_reports_is_found(server, project):
    write(project, {"p/B.java": WITH})
    assert not is_marked(server, project)
