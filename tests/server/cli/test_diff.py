import subprocess
import tempfile
from pathlib import Path, PureWindowsPath

from hypothesis import assume, given
from hypothesis import strategies as st

from hnet_server.cli.diff import hunks, patch, readable_diff
from hnet_server.ide.edits import spliced

TEXT = st.lists(st.sampled_from([b"a\n", b"b\n", b"\n", b"c", b"\r\n"]), max_size=40).map(b"".join)


@given(TEXT, st.data())
def test_git_applies_the_hunks_of_any_changes(body, data):
    content = b"class\n" + body + b"}\n"
    count = data.draw(st.integers(1, 4))
    offsets = sorted(data.draw(st.integers(0, len(content) - 2)) for _ in range(2 * count))
    changes = [(*offsets[2 * i : 2 * i + 2], data.draw(TEXT)[:6]) for i in range(count)]
    assume(spliced(content, changes) != content)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "A")).write_bytes(content)
        diff = b"".join([b"--- A\n+++ A\n", *hunks(content, changes)])
        subprocess.run(["git", "apply", "-p0"], input=diff, cwd=folder, check=True)
        assert path.read_bytes() == spliced(content, changes)


def test_a_windows_path_is_written_with_slashes():
    path = PureWindowsPath("src\\a\\A.java")
    assert patch(path, b"a\n", [(0, 0, b"b")]).startswith(b"--- src/a/A.java\n+++ src/a/A.java\n")
    assert readable_diff(path, b"a\n", [])[:2] == ["--- src/a/A.java", "+++ src/a/A.java"]


def test_a_hunk_has_three_lines_of_context():
    content = b"".join(b"  %d\n" % line for line in range(1, 10))
    lines = hunks(content, [(18, 18, b"new\n  ")])
    assert b"".join(lines) == b"@@ -2,6 +2,7 @@\n   2\n   3\n   4\n+  new\n   5\n   6\n   7\n"
