import shutil
import subprocess

import pytest

from hierarchynet.syntax.parsing import leaves, parse
from hnet_server.cli.main import main
from tests.support import CASES
from tools.paths import EXAMPLE


def doc(*arguments):
    return main(["doc", *map(str, arguments)])


def code_tokens(content):
    return [node.text for node in leaves(parse(content).root_node)]


@pytest.fixture
def file(tmp_path):
    return shutil.copyfile(EXAMPLE, tmp_path / "Inventory.java")


def test_write_adds_only_comments_and_a_second_run_adds_none(file):
    assert doc(file, "--write") == 0
    written = file.read_bytes()
    assert written.count(b"/**") == 6
    assert code_tokens(written) == code_tokens(EXAMPLE.read_bytes())
    assert doc(file, "--write") == 0
    assert file.read_bytes() == written


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_diff_changes_nothing_and_applies_as_write_does(
    tmp_path, monkeypatch, capsysbinary, line_end
):
    monkeypatch.chdir(tmp_path)
    content = b"class A {\n\f\n  public int size() { return 1; } }".replace(b"\n", line_end)
    patched, written = tmp_path / "a b.java", tmp_path / "B.java"
    for path in (patched, written):
        path.write_bytes(content)
    assert doc(patched) == 0
    assert patched.read_bytes() == content
    subprocess.run(["git", "apply", "-p0"], input=capsysbinary.readouterr().out, check=True)
    assert doc(written, "--write") == 0
    assert patched.read_bytes() == written.read_bytes() != content


def test_all_takes_private_members_and_overrides(tmp_path):
    path = tmp_path / "deep" / "A.java"
    path.parent.mkdir()
    path.write_text("class A {\n  private void a() {}\n  @Override public void b() {}\n}")
    assert doc(tmp_path, "--write") == 0
    assert "/**" not in path.read_text()
    assert doc(tmp_path, "--write", "--all") == 0
    assert path.read_text().count("/**") == 3
    assert "/** {@inheritDoc} */\n  @Override" in path.read_text()


def test_writing_keeps_the_mode_and_links(file, tmp_path):
    file.chmod(0o750)
    link = tmp_path / "Link.java"
    link.symlink_to(file)
    assert doc(link, "--write") == 0
    assert (link.is_symlink(), file.stat().st_mode & 0o777) == (True, 0o750)
    assert b"/**" in file.read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Inventory.java", "Link.java"]


def test_bad_files_are_named_and_left_alone_while_the_rest_go_on(file, tmp_path, capsys):
    bad = {
        "Wide.java": (EXAMPLE.read_text().encode("utf-16-le"), "it is binary, or UTF-16"),
        "Broken.java": (
            b"class A {\npublic void g(\npublic void f(int a) {} }",
            "line 2 is skipped",
        ),
        "Linked.java": (EXAMPLE.read_bytes(), "the file has other hard links"),
        "notes.md": (EXAMPLE.read_bytes(), "it is not a .java file"),
        "Locked.java": (EXAMPLE.read_bytes(), "the file is read-only"),
    }
    for name, (content, _) in bad.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "Locked.java").chmod(0o444)
    (tmp_path / "link").hardlink_to(tmp_path / "Linked.java")
    assert doc(tmp_path / "Absent.java", tmp_path / "notes.md", tmp_path, "--write") == 1
    errors = capsys.readouterr().err
    assert "Absent.java: No such file" in errors
    for name, (content, cause) in bad.items():
        assert f"{name}: {cause}" in errors
        assert (tmp_path / name).read_bytes() == content
    assert b"/**" in file.read_bytes()


def test_a_named_encoding_keeps_its_bytes(tmp_path):
    path = shutil.copyfile(CASES / "Latin1.java", tmp_path / "Latin1.java")
    assert doc(path, "--write", "--all", "--encoding", "latin-1") == 0
    assert b"@param ann\xe9e " in path.read_bytes()
    assert b'"caf\xe9 "' in path.read_bytes()


def test_model_picks_a_bundle(tiny_bundle, tmp_path, capsys):
    path = tmp_path / "Box.java"
    path.write_text("class Box {\n  public int getDepth() { return depth; }\n}\n")
    assert doc(path, "--model", tiny_bundle) == 0
    assert "@return the current depth" in capsys.readouterr().out
    assert doc(path, "--model", tmp_path) == 2
    assert "is not a model bundle" in capsys.readouterr().err
