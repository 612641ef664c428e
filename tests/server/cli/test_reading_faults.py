import shutil
from pathlib import Path

from tests.support import ROOT


def fault(name):
    return Path(shutil.copy(ROOT / "tests/faults" / f"{name}.java", "."))


def tags_in(file):
    return [line.split()[1:3] for line in file.read_text().splitlines() if "* @param" in line]


def test_annotated_array_varargs_get_their_own_tags(hnet):
    file = fault("ArrayVarargsWrongTags")
    assert hnet("doc", file, "--write")[0] == 0
    assert tags_in(file) == [["@param", "chunks"], ["@param", "count"]]


def test_the_members_after_annotated_array_varargs_are_checked(hnet):
    status, output, _ = hnet("doc", fault("ArrayVarargsHidesRest"), "--check")
    assert (status, [line.split(":")[1] for line in output.splitlines()]) == (1, ["15", "20"])


def test_a_swallowed_member_fails_the_check_and_the_run(hnet):
    Path("A.java").write_text("public class A {\nprivate void f() {\npublic void g() {} }\n}")
    for flags in (["--check"], ["--check", "--existing"], []):
        status, _, errors = hnet("doc", "A.java", *flags)
        assert status == 1
        assert "line 3 is skipped" in errors
