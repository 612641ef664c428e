from pathlib import Path

from tests.repositories import git, repository, write

SOURCE = "public class A { public int size() { return 0; } }"


def test_a_check_reads_a_tracked_package_named_build(hnet):
    write(repository(Path(), {"src/build/A.java": SOURCE}), {".gitignore": "build/"})
    status, output, _ = hnet("doc", "--check", ".")
    assert (status, output.split(":")[0]) == (1, "src/build/A.java")


def test_checking_no_file_is_an_error_and_a_named_file_counts(hnet):
    write(repository(Path(), {".gitignore": "gen/"}), {"gen/A.java": "class A {}"})
    status, _, errors = hnet("doc", "--check", ".")
    assert (status, "no Java file" in errors) == (2, True)
    assert hnet("doc", "--check", "gen/A.java")[0] == 0


def test_a_submodule_is_not_rewritten(hnet, tmp_path):
    library = repository(tmp_path / "lib", {"A.java": SOURCE})
    git(repository(Path(), {"A.java": SOURCE}), "submodule", "add", library, "lib")
    assert hnet("doc", "--write", ".")[0] == 0
    assert Path("lib/A.java").read_text() == SOURCE != Path("A.java").read_text()


def test_a_linked_folder_is_checked_but_written_only_when_named(hnet, tmp_path):
    Path("java").symlink_to(write(tmp_path / "other", {"A.java": SOURCE}))
    assert hnet("doc", "--check", ".")[1].startswith("java/A.java:1:")
    status, _, errors = hnet("doc", "--write", ".")
    assert (status, "java: it is a link" in errors) == (1, True)
    assert Path("java/A.java").read_text() == SOURCE
    assert hnet("doc", "--write", "java")[0] == 0
    assert "/**" in Path("java/A.java").read_text()
