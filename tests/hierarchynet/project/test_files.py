import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from hierarchynet.project.files import java_files
from tests.repositories import git, repository, write

FOLDERS = ["", "gen/", "src/", "src/gen/", "src/gen/a b/"]
FILES = {folder + name: "" for folder in FOLDERS for name in ("A.java", "B.java")}
PATTERNS = st.tuples(
    st.sampled_from(["", "", "!"]),
    st.sampled_from(
        "gen,gen/,/gen,A.java,/A.java  ,*.java,src/gen,**/gen/B.java,**/src/**/gen/,gen/*,gen/**,"
        "*,**,*/,?,/,a b/,a\\ b,[A].java,[A-Z].ja[uv]a,?.j?va,# A.java,\\,".split(",")
    ),
).map("".join)
IGNORE_FILES = [".gitignore", "src/.gitignore", "src/gen/.gitignore"]


def empty(*names):
    return dict.fromkeys(names, "")


def found(root, *names, on_error=pytest.fail, on_link=None):
    paths = java_files([root / name for name in names or ["."]], on_error, on_link)
    return [path.relative_to(root).as_posix() for path in paths]


@settings(max_examples=60)
@given(st.dictionaries(st.sampled_from(IGNORE_FILES), st.lists(PATTERNS, max_size=4)))
def test_a_plain_folder_gives_what_it_would_as_a_repository(ignore_files):
    with tempfile.TemporaryDirectory() as folder:
        root = write(Path(folder), FILES | {k: "\n".join(v) for k, v in ignore_files.items()})
        walked = found(root)
        git(root, "init", "-q")
        assert found(root) == walked


def test_a_path_is_tried_against_few_of_many_rules(tmp_path, monkeypatch):
    shapes = ["/src/Old{}.java", "*.ext{}", "out{}/**", "Gen{}*.java"]
    rules = "\n".join(shape.format(n) for n in range(500) for shape in shapes)
    kept = [f"src/New{n}.java" for n in range(50)]
    write(tmp_path, empty(*kept, "src/Old7.java", "out8/A.java", "Gen9x.java"))
    write(tmp_path, {".gitignore": rules})
    tries, check = [], GitIgnoreSpec.check_file
    monkeypatch.setattr(GitIgnoreSpec, "check_file", lambda *a: tries.append(a) or check(*a))
    assert found(tmp_path) == sorted(kept)
    assert len(tries) < 10 * len(kept)


def test_tracked_files_count_even_if_ignored_and_hidden_ones_never(tmp_path):
    repository(tmp_path, empty("a/build/A.java", ".mvn/W.java", "a/.B.java", "Z.java", "z.txt"))
    write(tmp_path, empty("a/New é\n.java", "build/Made.java") | {".gitignore": "build/"})
    assert found(tmp_path) == ["Z.java", "a/New é\n.java", "a/build/A.java"]
    assert found(tmp_path, ".mvn") == [".mvn/W.java"]


@pytest.mark.parametrize("name", ["gen", ":gen", "g[e]n*"])
def test_what_is_named_is_taken_once(tmp_path, name):
    rules = {".gitignore": "/*g*/\n/src/B.java", f"{name}/.gitignore": "B.java"}
    repository(tmp_path, rules)
    write(tmp_path, empty("src/A.java", "src/B.java", f"{name}/x/A.java", f"{name}/B.java"))
    repository(tmp_path / name / "clone", empty("C.java"))
    assert found(tmp_path) == found(tmp_path, "src") == ["src/A.java"]
    assert found(tmp_path, "src/B.java", "src", "src/A.java") == ["src/B.java", "src/A.java"]
    assert found(tmp_path, name) == found(tmp_path, f"{name}/x") == [f"{name}/x/A.java"]


def test_other_repositories_are_taken_when_named_or_under_a_plain_folder(tmp_path):
    library = repository(tmp_path / "lib", empty("L.java"))
    app = repository(tmp_path / "app", empty("A.java"))
    git(app, "submodule", "add", library, "vendor/lib")
    repository(app / "clone", empty("C.java"))
    assert found(app) == ["A.java"]
    assert found(app, "vendor") == []
    assert found(app, "vendor/lib", "clone") == ["vendor/lib/L.java", "clone/C.java"]
    assert found(tmp_path) == ["app/A.java", "lib/L.java"]


def test_all_of_gits_settings_count_in_a_worktree(tmp_path):
    app = repository(tmp_path / "app", {".gitignore": "BUILD/", "A.java": ""})
    write(tmp_path, {"app/.git/info/exclude": "gen/", "excludes": "Mine.java"})
    git(app, "config", "core.ignorecase", "true")
    git(app, "config", "core.excludesFile", tmp_path / "excludes")
    git(app, "worktree", "add", "../tree")
    tree = write(tmp_path / "tree", empty("gen/G.java", "build/B.java", "Mine.java"))
    assert found(tree) == ["A.java"]


def test_deleted_and_sparse_files_are_no_error(tmp_path):
    repository(tmp_path, empty("a/A.java", "a/Gone.java", "a/was/W.java", "b/B.java"))
    git(tmp_path, "sparse-checkout", "set", "--sparse-index", "a")
    (tmp_path / "a/Gone.java").unlink()
    shutil.rmtree(tmp_path / "a/was")
    (tmp_path / "a/was").touch()
    assert found(tmp_path) == ["a/A.java"]


@pytest.mark.parametrize("make", [write, repository])
def test_links_are_followed_once_or_else_told(tmp_path, make):
    write(tmp_path, empty("other/O.java", "Lone.java", "notes/N.txt"))
    app = make(tmp_path / "app", empty("src/A.java"))
    links = {"a": "src", "src/up": "../..", "loop": "loop", "notes": "../notes", "out": "../other"}
    links |= {"B.java": "src/A.java", "C.java": "../Lone.java", "../other/back": "../app"}
    for name, target in links.items():
        (app / name).symlink_to(target)
    assert found(app) == ["src/A.java", "C.java", "out/O.java"]
    told = []
    assert found(app, on_link=told.append) == ["src/A.java"]
    assert told == [app / "C.java", app / "out"]
    named = found(app, ".", "out", "C.java", on_link=pytest.fail)
    assert named == ["src/A.java", "out/O.java", "C.java"]


def test_a_link_does_not_bring_back_an_ignored_folder(tmp_path):
    write(repository(tmp_path, {".gitignore": "build/"}), empty("build/gen/G.java", "A.java"))
    (tmp_path / "made").symlink_to("build/gen")
    assert found(tmp_path) == ["A.java"]


def test_a_tracked_folder_that_became_a_link_is_a_link(tmp_path):
    app = repository(tmp_path / "app", empty("src/A.java"))
    (app / "src").symlink_to((app / "src").rename(tmp_path / "moved"))
    told = []
    assert (found(app, on_link=told.append), told) == ([], [app / "src"])


@pytest.mark.parametrize("fault", ["missing", "refuses"])
def test_without_gits_answer_a_repository_gives_only_an_error(tmp_path, monkeypatch, fault):
    app = repository(tmp_path / "app", empty("A.java"))
    write(tmp_path, empty("plain/P.java"))
    if fault == "missing":
        monkeypatch.setenv("PATH", os.devnull)
    else:
        (app / ".git/index").write_text("damaged")
    errors = {}
    assert found(tmp_path, on_error=errors.__setitem__) == ["plain/P.java"]
    assert list(errors) == [app]
    assert "git" in errors[app]
