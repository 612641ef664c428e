"""Types, fields, constants, packages and overrides, through the command and the server."""

import re
import shutil
import subprocess

import pytest

from hnet_server.cli.main import main
from tests.lsp_client import start_editor
from tests.repositories import write
from tools.doclint import check
from tools.paths import ROOT

FAULTS = ROOT / "tests" / "faults"
PROJECT = {
    "module-info.java": "module harbour { exports harbour; }",
    "harbour/package-info.java": "@Deprecated\npackage harbour;\n",
    "harbour/Hull.java": """package harbour;

public interface Hull<T extends Number> extends Comparable<Hull<T>> {
    int MAX_TONNES = 900, MIN_TONNES = 1;

    double draught(T tonnes) throws Aground;

    enum Tide { LOW, HIGH { }, SLACK }

    record Berth<L>(L label, int... rows) {
        public Berth {}

        @Override
        public L label() { return label; }
    }

    @interface Moored { int hours() default 1; }
}
""",
    "harbour/Aground.java": "package harbour;\n\npublic class Aground extends Exception {}\n",
    "harbour/Barge.java": """package harbour;

public class Barge implements Hull<Long>, Runnable {
    protected long size; // in bytes

    public double draught(Long tonnes) { return tonnes / 100.0; }

    public int compareTo(Hull<Long> other) { return 0; }

    public void run() {}
}
""",
}


@pytest.fixture
def hnet(capsys):
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


@pytest.mark.parametrize("flags", [(), ("--all",), ("--comment-style", "markdown")])
def test_doclint_is_content_after_one_run(tmp_path, flags):
    project = write(tmp_path / "project", PROJECT)
    assert check(project, tmp_path / "copy", tmp_path / "classes", flags=flags) == []


def test_overrides_inherit_and_implicit_constructors_are_named(hnet, tmp_path):
    barge = write(tmp_path, PROJECT) / "harbour" / "Barge.java"
    status, _, errors = hnet("doc", "--write", barge)
    assert (status, barge.read_text().count("/**")) == (0, 2)
    assert re.findall(r"implicit constructor of '(\w+)'", errors) == ["Barge"]
    hnet("doc", "--write", "--all", barge)
    assert barge.read_text().count("/** {@inheritDoc} */") == 3


def test_the_projects_own_checked_exception_can_be_stale(hnet, tmp_path):
    source = "package harbour; class A {\n/** Sails.\n * @throws Aground if so */ void f() {} }"
    file = write(tmp_path, PROJECT | {"harbour/A.java": source}) / "harbour" / "A.java"
    assert "checked exception 'Aground'" in hnet("doc", "--check", "--existing", file)[1]


def test_a_class_of_the_package_hides_the_jdks(hnet, tmp_path):
    source = "class A {\n/** Sails.\n * @throws InterruptedException if so */ void f() {} }"
    own = "class InterruptedException extends RuntimeException {}"
    write(tmp_path, {"A.java": source, "Errors.java": own})
    assert hnet("doc", "--check", "--existing", tmp_path / "A.java")[:2] == (0, "")


def test_package_info_is_created_only_on_request(hnet, tmp_path, monkeypatch):
    source = "package a.b;\r\n\r\nclass A {}\r\n"
    files = {"pom.xml": "<project/>", "main/a/b/A.java": source, "test/a/b/B.java": source}
    monkeypatch.chdir(write(tmp_path, files))
    assert hnet("doc", "--write", ".")[0] == 0 and not list(tmp_path.rglob("package-info.java"))
    assert "'a.b' has no Javadoc" in hnet("doc", "--check", "--package-info", ".")[1]
    diff = hnet("doc", "--package-info", ".")[1]
    subprocess.run(["git", "apply", "-p0"], input=diff.encode(), check=True)
    (created,) = tmp_path.rglob("package-info.java")
    patched = created.read_bytes()
    assert re.fullmatch(rb"/\*\*\r\n \* \S.*\r\n \*/\r\npackage a\.b;\r\n", patched, re.S)
    created.unlink()
    assert hnet("doc", "--write", "--package-info", ".")[0] == 0
    assert [each.read_bytes() for each in tmp_path.rglob("package-info.java")] == [patched]
    assert hnet("doc", "--check", "--package-info", ".")[0] == 0


def test_an_override_with_no_annotation_keeps_its_contract(hnet, tmp_path):
    shape = shutil.copy(FAULTS / "inherit" / "Shape.java", tmp_path)
    assert hnet("doc", "--update", shape)[:2] == (0, "")


async def test_an_editor_writes_them_too():
    async with start_editor() as editor:
        editor.open((FAULTS / "BareRecord.java").read_text())
        await editor.generate(editor.at("high"))
        assert re.findall(r"@param (\w+) \S", editor.text) == ["low", "high"]

        editor.open("class A {\n    /**\n    int maxSize;\n}")
        (item,) = await editor.completions(editor.at("\n    int"))
        assert "size" in item.text_edit.new_text

        editor.open((FAULTS / "ImplementsNoOverride.java").read_text())
        assert "Inherit Javadoc" in await editor.actions(editor.at("draught"))
        await editor.generate(editor.at("draught"))
        written = editor.text.partition("interface Hull")[0]
        assert "* {@inheritDoc}\n" in written and "@param" not in written


def test_package_info_spares_package_html_and_resources(hnet, tmp_path, monkeypatch):
    sources = [
        "main/java/a",
        "test/java/a",
        "main/java/b",
        "main/resources/c",
        "main/java/resources",
    ]
    files = {
        f"src/{each}/A.java": f"package {each.split('/')[2]};\nclass A {{}}\n" for each in sources
    }
    pages = {
        f"src/main/{each}/package.html": "<body>Ours.</body>" for each in ("java/a", "javadoc/b")
    }
    monkeypatch.chdir(write(tmp_path, {"pom.xml": "<project/>", **files, **pages}))
    assert hnet("doc", "--write", "--package-info", "src/test", "src/main")[0] == 0
    created = [each.parent for each in tmp_path.rglob("package-info.java")]
    assert created == [tmp_path / "src/main/java/resources"]


def test_what_an_unknown_encoding_cannot_hold_is_left_out_of_the_sentence(hnet, tmp_path):
    path = tmp_path / "Cafe.java"
    source = "public class Cafe {\n  public int größe;\n  public long delay; // in µs\n}\n"
    path.write_bytes(source.encode("latin-1"))
    assert hnet("doc", "--write", str(path))[0] == 0
    written = path.read_bytes().decode("latin-1")
    assert "A cafe with the properties" in written and "/** The delay of this cafe. */" in written


def test_a_member_on_its_types_line_moves_one_level_in(hnet, tmp_path):
    path = tmp_path / "A.java"
    path.write_text("public class A { public static class B { public int size;\n} }\n")
    assert hnet("doc", "--write", str(path))[0] == 0
    assert re.search(r"\n {4}public static class B \{\n {8}/\*.*\n {8}public int", path.read_text())
