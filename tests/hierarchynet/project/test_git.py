import pytest

from hierarchynet.project.git import GitError, run_git
from tests.repositories import git, repository


@pytest.fixture
def project(tmp_path):
    return repository(tmp_path / "project", {"src/A.java": "class A {}"})


def test_input_is_what_was_given(project):
    assert run_git(project, "cat-file", "--batch") == b""
    assert b"class A {}" in run_git(project, "cat-file", "--batch", given=b"HEAD:src/A.java\n")


def test_the_variables_of_a_hook_do_not_overrule_the_folder(project, tmp_path, monkeypatch):
    other = repository(tmp_path / "other", {"B.java": ""})
    monkeypatch.setenv("GIT_DIR", str(other / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/next-index.lock")
    assert run_git(project / "src", "ls-files") == b"A.java\n"


def test_a_monitor_that_the_repository_names_is_not_run(project):
    git(project, "config", "core.fsmonitor", "touch ran #")
    run_git(project, "ls-files", "--cached", "--others")
    assert not (project / "ran").exists()
    git(project, "ls-files", "--cached", "--others")
    assert (project / "ran").exists()


def test_a_command_that_runs_filters_is_refused(project):
    with pytest.raises(ValueError, match="git status"):
        run_git(project, "status")


def test_a_partial_clone_fetches_nothing(project, tmp_path):
    git(project, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=blob:none", "--no-checkout", project.as_uri(), "partial")
    partial = tmp_path / "partial"
    git(partial, "config", "protocol.file.allow", "always")
    with pytest.raises(GitError):
        run_git(partial, "cat-file", "blob", "HEAD:src/A.java")
    assert git(partial, "cat-file", "blob", "HEAD:src/A.java") == b"class A {}"


def test_a_refusal_and_a_missing_git_are_errors(project, monkeypatch):
    with pytest.raises(GitError, match=r"B\.java"):
        run_git(project, "cat-file", "blob", "HEAD:B.java")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(GitError, match="git cannot be started"):
        run_git(project, "ls-files")
