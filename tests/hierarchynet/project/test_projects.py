import subprocess

import pytest

from hierarchynet.project.projects import Projects, index_on_disk, project_root
from hierarchynet.syntax.parsing import parse


def write(folder, *names, text=""):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("marks", "file", "root"),
    [
        (["r/.git/HEAD", "r/m/pom.xml"], "r/m/src/a/b/A.java", "r"),
        (["r/settings.gradle", "r/x/m/build.gradle"], "r/x/m/src/a/b/A.java", "r"),
        ([], "r/src/test/java/a/b/A.java", "r/src"),
        ([], "r/code/a/b/A.java", "r/code"),
        ([], "r/flat/A.java", "r/flat"),
        (["home/.git/HEAD", "home/pom.xml"], "home/a/b/A.java", "home/a"),
    ],
)
def test_the_root_depends_on_the_file_alone(tmp_path, monkeypatch, marks, file, root):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    write(tmp_path, file, *marks)
    monkeypatch.chdir((tmp_path / file).parent)
    assert project_root("A.java", "a.b") == project_root(tmp_path / file, "a.b") == tmp_path / root


def test_a_loose_file_does_not_index_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write(tmp_path, "A.java", "other/B.java")
    assert Projects().index_for(tmp_path / "A.java", "").paths() == [str(tmp_path / "A.java")]


def test_it_lists_nested_repositories_but_nothing_ignored(tmp_path):
    write(tmp_path, "A.java", "inner/B.java", "build/C.java", ".hidden/D.java")
    write(tmp_path, ".gitignore", text="build/")
    for each in (tmp_path, tmp_path / "inner"):
        subprocess.run(["git", "init", "-q", each], check=True)
    assert index_on_disk(tmp_path).paths() == [f"{tmp_path}/A.java", f"{tmp_path}/inner/B.java"]


def test_a_buffer_opened_first_counts_when_the_project_is_met(tmp_path):
    write(tmp_path, "p/B.java", text="package p; /** Saved. */ class B {}")
    projects, root = Projects(), parse(b"package p; class A {}").root_node

    def comment():
        known = projects.view(root, tmp_path / "p/A.java").type_named("B", root.children[1])
        return known and known.symbol.comments.doc

    projects.update(tmp_path / "p/B.java", b"package p; /** Typed. */ class B {}")
    assert comment() == "/** Typed. */"
    projects.close(tmp_path / "p/B.java")
    assert comment() == "/** Saved. */"
    projects.remove(tmp_path / "p/B.java")
    assert comment() is None
