import subprocess

import pytest

from hierarchynet.project.disk import Disk
from hierarchynet.project.projects import Projects, index_on_disk, project_root
from hierarchynet.project.view import FileView
from hierarchynet.syntax.parsing import parse


def write(folder, *names, text=""):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def view_of(projects, path, root, java_version=0):
    return FileView(root, projects.index_for(path, "p", java_version), path)


def type_b(projects, folder, java_version=0):
    root = parse(b"package p; class A {}").root_node
    known = view_of(projects, folder / "p/A.java", root, java_version).type_named(
        "B", root.children[1]
    )
    return known and known.symbol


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
        known = view_of(projects, tmp_path / "p/A.java", root).type_named("B", root.children[1])
        return known and known.symbol.comments.doc

    projects.update(tmp_path / "p/B.java", b"package p; /** Typed. */ class B {}")
    assert comment() == "/** Typed. */"
    projects.close(tmp_path / "p/B.java")
    assert comment() == "/** Saved. */"
    (tmp_path / "p/B.java").unlink()
    projects.remove(tmp_path / "p/B.java")
    assert comment() is None


@pytest.mark.parametrize(("version", "doc"), [(0, None), (17, None), (25, "/// a box")])
def test_the_version_of_java_decides_what_is_a_comment(tmp_path, version, doc):
    write(tmp_path, "p/B.java", text="package p;\n/// a box\nclass B {}")
    assert type_b(Projects(), tmp_path, version).comments.doc == doc


@pytest.mark.parametrize(
    ("encoding", "named", "is_legible"),
    [
        ("utf-8-sig", None, True),
        ("utf-16", None, True),
        ("cp1252", "cp1252", True),
        ("cp1252", None, False),
    ],
)
def test_a_file_gives_its_symbols_in_any_encoding(tmp_path, encoding, named, is_legible):
    write(tmp_path, "p/B.java")
    source = "package p; /** Plain. */ class B { /** Größe. */ int größe; }"
    (tmp_path / "p/B.java").write_text(source, encoding)
    symbol = type_b(Projects(Disk(named)), tmp_path)
    assert (symbol.comments.doc, symbol.fields[0].name) == ("/** Plain. */", "größe")
    assert symbol.fields[0].comments.doc == ("/** Größe. */" if is_legible else None)


def test_a_look_finds_changed_new_and_deleted_files(tmp_path):
    write(tmp_path, "p/A.java", "pom.xml")
    projects = Projects()
    assert (type_b(projects, tmp_path), projects.notice_changes()) == (None, False)
    write(tmp_path, "new/p/B.java", text="package p; class B {}")
    assert projects.notice_changes(thoroughly=True) and type_b(projects, tmp_path).fields == ()
    write(tmp_path, "new/p/B.java", text="package p; class B { int x; }")
    assert projects.notice_changes() and len(type_b(projects, tmp_path).fields) == 1
    (tmp_path / "new/p/B.java").unlink()
    assert projects.notice_changes() and type_b(projects, tmp_path) is None


def test_what_was_read_ahead_is_checked_when_first_needed(tmp_path):
    write(tmp_path, "p/B.java", text="package p; class B {}")
    projects = Projects()
    projects.index_for(tmp_path / "p/A.java", "p").fill()
    write(tmp_path, "p/B.java", text="package p; class B { int x; }")
    assert len(type_b(projects, tmp_path).fields) == 1
