"""Documents each awkward file through the server and the command, and lets javac judge."""

import asyncio
import codecs
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.lsp_client import position_of, start_editor
from tests.support import CASES
from tools.java_tokens import tokens
from tools.paths import installed

EXPECTED = json.loads((CASES / "expect.json").read_text(encoding="utf-8"))
# expect.json lists the declared exceptions; these bodies plainly throw one more.
THROWN = {
    "CompactConstructor.java": ["IllegalArgumentException"],
    "FlexibleConstructor_25.java": ["IllegalArgumentException"],
}


def decoded(path):
    return path.read_bytes().decode("latin-1" if path.name == "Latin1.java" else "utf-8")


def original(name):
    return decoded(CASES / name)


async def document_in_an_editor():
    texts = {}
    async with start_editor() as editor:
        for name, expected in EXPECTED.items():
            editor.open(original(name))
            # The declaration is the name's last mention after a space.
            index = editor.text.rindex(" " + expected["member"]) + 1
            await editor.generate(position_of(editor.text, index))
            texts[name] = editor.text
    return texts


def document_in_a_terminal(folder, *options):
    for name in EXPECTED:
        shutil.copyfile(CASES / name, folder / name)
    subprocess.run([installed("hnet"), "doc", "--write", "--all", *options, folder], check=True)
    return {name: decoded(folder / name) for name in EXPECTED}


@pytest.fixture(scope="module", params=["editor", "command", "command in Markdown"])
def documented(request, tmp_path_factory):
    """The texts, and copies of them in the plain UTF-8 that javac reads."""
    if request.param == "editor":
        texts = asyncio.run(document_in_an_editor())
    else:
        options = ["--comment-style", "markdown"] if "Markdown" in request.param else []
        texts = document_in_a_terminal(tmp_path_factory.mktemp("written"), *options)
    folder = tmp_path_factory.mktemp("cases")
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode().removeprefix(codecs.BOM_UTF8))
    return texts, sorted(folder.iterdir())


@pytest.fixture(scope="module")
def attached(documented):
    judge = ["java", "-Dstdout.encoding=UTF-8", Path(__file__).with_name("ReadDocs.java")]
    output = subprocess.check_output([*judge, *documented[1]], encoding="utf-8")
    rows = (line.split("\t") for line in output.splitlines())
    return {(file, member): comment for file, member, *comment in rows}


@pytest.mark.parametrize("name", EXPECTED)
def test_javac_attaches_a_whole_comment_to_the_member(name, attached):
    expected = EXPECTED[name]
    summary, *tags = attached[name, "target" if expected["member"] == "target" else "<init>"]
    assert re.fullmatch(r"[A-Z{`].*[.?]", summary)
    labels = [f"@param {parameter}" for parameter in expected["params"]]
    labels += ["@return"] * expected["returns"]
    labels += [f"@throws {each}" for each in expected["throws"] + THROWN.get(name, [])]
    for tag, label in zip(tags, labels, strict=True):
        described = re.sub(r"\\u(\w{4})", lambda escape: chr(int(escape[1], 16)), tag)
        assert re.match(rf"{re.escape(label)} \S", described)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_file_keeps_its_line_ends_and_indentation(name, documented):
    before, after = original(name), documented[0][name]
    assert set(re.findall(r"\r\n|\r|\n", after)) == set(re.findall(r"\r\n|\r|\n", before))
    javadoc, markdown = r"/\*\*(?:[\r\n]+\1 \*.*?)+/", r"///.*?(?:[\r\n]+\1///.*?)*"
    assert re.search(rf"[\r\n]([ \t]*)(?:{javadoc}|{markdown})[\r\n]+\1[^\s/]", after)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_code_and_the_byte_order_mark_stay(name, documented):
    before, after = original(name), documented[0][name]
    assert tokens(after) == tokens(before)
    assert after.startswith("\ufeff") == before.startswith("\ufeff")


def test_every_file_compiles_with_no_complaint_about_a_comment(documented, tmp_path):
    checks = "-Xdoclint:all,-missing"
    command = ["javac", "-encoding", "UTF-8", checks, "-Werror", "-Xlint:none", "-d", tmp_path]
    result = subprocess.run([*command, *documented[1]], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
