"""`hnet doc --check`, `--update`, and the settings that they obey."""

import signal
from pathlib import Path

import pytest

SOURCE = """class A {
    /**
     * Adds   one, as written.
     *
     * @param i the start
     * @return the sum
     */
    public int add(int start) { return start + 1; }

    public void clear() { items.clear(); }

    void reset() { count = 0; }
}
"""


@pytest.fixture
def file(hnet):
    (path := Path("src/A.java")).parent.mkdir()
    path.write_text(SOURCE)
    return path


def lines_checked(hnet, *flags):
    status, output, _ = hnet("doc", "src", "--check", *flags)
    rows = [line.split(":", 2) for line in output.splitlines()]
    assert status == (1 if rows else 0)
    assert all(path == "src/A.java" and message.strip() for path, _, message in rows)
    return {int(line) for _, line, _ in rows}


def test_check_needs_no_model_and_passes_once_the_update_is_written(hnet, file):
    stale = lines_checked(hnet, "--existing")
    assert stale and max(stale) <= 8
    assert lines_checked(hnet, "--model", "absent") == stale | {10}
    assert lines_checked(hnet, "--all") == stale | {1, 10, 12}
    assert file.read_text() == SOURCE
    assert hnet("doc", "src", "--write")[0] == 0
    assert "@param i " in file.read_text()
    assert hnet("doc", "src", "--write", "--update")[0] == 0
    assert lines_checked(hnet) == set()


def test_existing_adds_no_comment(hnet, file):
    assert hnet("doc", "src", "--write", "--update", "--existing")[0] == 0
    assert file.read_text() == SOURCE.replace("@param i ", "@param start ")


@pytest.mark.parametrize("flag", ["--write", "--check"])
def test_a_documented_member_that_does_not_parse_is_named(hnet, file, flag):
    file.write_text(pasted := SOURCE.replace("int start", "int\N{NO-BREAK SPACE}start"))
    status, _, errors = hnet("doc", "src", flag, "--existing")
    assert (status, file.read_text()) == (1, pasted)
    assert errors.count("line 8 is skipped") == 1


def test_the_callers_handler_of_sigterm_is_put_back(hnet, file):
    before = signal.getsignal(signal.SIGTERM)
    hnet("doc", "src", "--check")
    assert signal.getsignal(signal.SIGTERM) is before


def test_flags_beat_the_projects_file(hnet, file):
    Path(".hierarchynet.toml").write_text('visibility = "package"\ncommentStyle = "markdown"')
    assert 12 in lines_checked(hnet)
    assert 12 not in lines_checked(hnet, "--visibility", "public")
    assert "+    /// " in hnet("doc", "src")[1]
    assert "///" not in hnet("doc", "src", "--comment-style", "javadoc")[1]


def test_a_bad_setting_is_told_once_for_all_files(hnet, file):
    Path(".hierarchynet.toml").write_text('visibility = "everything"')
    Path("B.java").write_text(SOURCE)
    status, _, errors = hnet("doc", ".")
    assert (status, errors.count('visibility = "everything"')) == (0, 1)
    assert "2 comment(s) proposed in 2 file(s)" in errors


@pytest.mark.parametrize("fault", ['visibility = "all"', 'visibilty = "private"', "visibility ="])
def test_check_goes_on_with_the_defaults_past_a_bad_setting_but_fails(hnet, fault):
    Path("A.java").write_text("class A { private void reset() {} }")
    assert hnet("doc", ".", "--check")[0] == 0
    Path(".hierarchynet.toml").write_text(fault)
    status, output, errors = hnet("doc", ".", "--check")
    assert (status, output, errors.count(".hierarchynet.toml")) == (1, "", 1)
    Path("A.java").write_text(SOURCE)
    assert "'clear' has no Javadoc" in hnet("doc", ".", "--check")[1]


def test_line_width_wraps_and_is_checked(hnet):
    name = "numberOfSecondsToWaitBeforeRetry"
    Path("A.java").write_text(f"class A {{\n  public void pause(int {name}) {{}}\n}}\n")
    wide, narrow = (hnet("doc", ".", "--line-width", width)[1] for width in (1000, 40))
    assert narrow.count("\n") > wide.count("\n")
    with pytest.raises(SystemExit, match="2"):
        hnet("doc", ".", "--line-width", 3)


def test_a_text_that_starts_with_a_described_parameters_name_stays_with_its_own(hnet, file):
    tags = "@param N start of it\n     * @param start the start"
    source = SOURCE.replace("@param i the start", tags).replace("(int", "(int count, int")
    file.write_text(source)
    status, _, errors = hnet("doc", "src", "--write", "--existing")
    assert (status, file.read_text()) == (1, source)
    assert "'@param N' matches no parameter of 'add'. It may describe 'count'." in errors
