"""Lets javac judge updated comments, with every check on."""

import subprocess

import pytest

from tools.paths import installed

SOURCE = """import java.io.IOException;

/** A shelf. */
public class Shelf<T> {
    /** A place on it. */
    public record Slot<L>(L label, int row) {}

    /**
     *
     * @param capacity
     */
    public Shelf(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("capacity < 0 */");
    }

    /**
     * Finds one.
     *
     * @throws InterruptedException if it is disturbed
     * @param gone what it used to take
     * @param search_key what to look for
     */
    public <K> T find(K searchKey) throws IOException {
        return null;
    }

    /// Empties it.
    /// @return nothing now
    public void clear(boolean keep_first) {}

    public static boolean isEmpty(int[] rows) {
        class Local extends RuntimeException {}
        if (rows == null) throw new Local();
        return rows.length == 0;
    }
}
"""


@pytest.mark.parametrize("style", ["javadoc", "markdown"])
def test_javac_has_no_complaint_after_an_update(style, tmp_path):
    path = tmp_path / "Shelf.java"
    path.write_text(SOURCE)
    options = ["--write", "--update", "--comment-style", style]
    subprocess.run([installed("hnet"), "doc", *options, path], check=True)
    assert "@param searchKey what to look for" in path.read_text()
    command = ["javac", "-Xdoclint:all", "-Werror", "-d", tmp_path, path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
