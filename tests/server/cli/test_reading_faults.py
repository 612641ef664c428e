import shutil
from pathlib import Path

import pytest

from tools.paths import ROOT


def fault(name):
    return Path(shutil.copyfile(ROOT / "tests/faults" / f"{name}.java", f"{name}.java"))


def tags_in(file):
    return [line.split()[1:3] for line in file.read_text().splitlines() if "* @param" in line]


def test_annotated_array_varargs_get_their_own_tags(hnet):
    file = fault("ArrayVarargsWrongTags")
    assert hnet("doc", file, "--write")[0] == 0
    assert tags_in(file) == [["@param", "chunks"], ["@param", "count"]]


def test_the_members_after_annotated_array_varargs_are_checked(hnet):
    status, output, _ = hnet("doc", fault("ArrayVarargsHidesRest"), "--check")
    assert (status, [line.split(":")[1] for line in output.splitlines()]) == (1, ["4", "15", "20"])


def test_a_swallowed_member_fails_the_check_and_the_run(hnet):
    Path("A.java").write_text("public class A {\nprivate void f() {\npublic void g() {} }\n}")
    for flags in (["--check"], ["--check", "--existing"], []):
        status, _, errors = hnet("doc", "A.java", *flags)
        assert status == 1
        assert "line 3 is skipped" in errors


@pytest.mark.parametrize(
    ("name", "added"),
    [("Triple", 2), ("Triple2", 3), ("SlashNoteBelowDoc", 1), ("SlashNoteFlipsStyle", 3)],
)
def test_notes_with_three_slashes_stay_notes(hnet, name, added):
    before = (file := fault(name)).read_text()
    assert hnet("doc", file, "--write", "--update")[0] == 0
    after = file.read_text()
    assert after.count("///") == before.count("///")
    assert after.count("/**") == before.count("/**") + added
    assert hnet("doc", file, "--check")[0] == 0


def test_the_build_or_the_setting_says_whether_slashes_are_javadoc(hnet):
    Path("A.java").write_text("class A {\n/// runs it\npublic void f() {} }")
    Path("build.gradle").write_text("sourceCompatibility = 23")
    assert hnet("doc", "A.java", "--check")[0] == 0
    assert hnet("doc", "A.java", "--check", "--java-version", "21")[0] == 1


def test_a_directive_stays_next_to_its_member(hnet):
    file = fault("DirectiveComment")
    directive_and_member = file.read_text().partition("\n")[2]
    hnet("doc", file, "--write")
    assert file.read_text().endswith("     */\n" + directive_and_member)
