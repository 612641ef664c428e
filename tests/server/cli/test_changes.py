"""`--since`, `--staged`, and the hooks under pre-commit itself."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tools.paths import ROOT

OLD = """public class A {
    public int first() { return 1; }

    public int second() { return 2; }
}
"""
FILE = Path("src/A.java")


def with_method(name, source=OLD):
    return source.replace("}\n\n", f"}}\n\n    public void {name}() {{}}\n\n", 1)


def missing(output):
    return re.findall(r"'(\w+)' has no Javadoc", output)


def commit(git):
    git("add", "-A")
    git("commit", "-m", "Change")


@pytest.fixture
def checked(hnet, git):
    FILE.parent.mkdir()
    FILE.write_text(OLD)
    commit(git)

    def run(*flags):
        status, output, _ = hnet("doc", "--check", *flags)
        assert status == bool(output)
        return missing(output)

    return run


@pytest.mark.parametrize("flag", ["--staged", "--since=HEAD"])
@pytest.mark.parametrize(
    ("source", "names"),
    [
        (with_method("added"), ["added"]),
        (OLD.replace("return 2", "return 3"), ["second"]),
        (OLD.replace("class A", "final class A"), ["A"]),
        (OLD.replace("    ", "\t").replace("\n", "\r\n"), []),
    ],
)
def test_only_changed_declarations_are_taken(checked, git, flag, source, names):
    FILE.write_bytes(source.encode())
    git("add", "-A")
    assert checked(flag) == names


@pytest.mark.parametrize("flag", ["--staged", "--since=HEAD"])
def test_a_renamed_file_is_compared_with_its_old_self(checked, git, flag):
    git("mv", FILE, "B.java")
    Path("B.java").write_text(with_method("added").replace("class A", "class B"))
    git("add", "-A")
    assert checked(flag) == ["B", "added"]


def test_a_partly_staged_file(hnet, checked, git, monkeypatch):
    FILE.write_text(staged := with_method("staged"))
    git("add", "-A")
    FILE.write_text(with_method("later", staged))
    Path("src/New.java").write_text("class New { public int size; }")
    monkeypatch.chdir("src")
    assert checked("--staged") == ["staged"]
    assert checked("--since", "HEAD") == ["later", "staged", "size"]
    assert hnet("doc", "--staged", "--write")[0] == 0
    assert checked("A.java") == ["A", "first", "later", "second"]


def test_the_first_commit_is_all_new(hnet, git):
    Path("A.java").write_text(OLD)
    git("add", "-A")
    assert missing(hnet("doc", "--check", "--staged")[1]) == ["A", "first", "second"]


def test_another_branchs_work_is_no_change_unless_the_clone_is_shallow(
    hnet, checked, git, monkeypatch
):
    git("branch", "topic")
    FILE.write_text(OLD.replace("class A", "final class A"))
    commit(git)
    git("checkout", "topic")
    FILE.write_text(with_method("added"))
    commit(git)
    assert checked("--since", "main") == ["added"]
    git("clone", "--depth=1", "--no-single-branch", Path.cwd().as_uri(), "../shallow")
    git("merge", "--no-commit", "main")
    assert "final" in FILE.read_text()
    assert checked("--staged") == []
    monkeypatch.chdir("../shallow")
    assert checked("--since", "origin/main") == ["A", "added"]


@pytest.mark.parametrize("revision", ["absent", "", "--all", "HEAD\nHEAD"])
def test_an_unknown_revision_is_an_error(hnet, checked, revision):
    status, _, errors = hnet("doc", "--check", f"--since={revision}")
    assert (status, "has no commit" in errors) == (2, True)


def test_the_hooks_under_pre_commit(checked, git, monkeypatch, tmp_path):
    """They are run from this environment, as installing them would need the network."""
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    local = [hook | {"language": "system"} for hook in hooks]
    local[1]["stages"] = ["manual"]
    config = {"repos": [{"repo": "local", "hooks": local}]}
    Path(".pre-commit-config.yaml").write_text(yaml.safe_dump(config))
    commit(git)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def pre_commit(*arguments):
        command = [sys.executable, "-m", "pre_commit", *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, missing(done.stdout)

    assert pre_commit("run", "--all-files") == (1, ["A", "first", "second"])
    FILE.write_text(source := with_method("added"))
    commit(git)
    assert pre_commit("run", "--from-ref", "HEAD~", "--to-ref", "HEAD") == (1, ["added"])
    pre_commit("install")
    FILE.write_text(with_method("next", source))
    status, output = git("commit", "-am", "Add", check=False)  # with an index of its own
    assert (status, missing(output)) == (1, ["next"])
    git("add", "-A")
    assert pre_commit("run", "hnet-doc", "--hook-stage", "manual")[0] == 1
    assert FILE.read_text().count("/**") == 1
    assert git("commit", "-am", "Add", check=False)[0] == 0
