"""Comments that an update could damage, through the command and the server alike."""

import re
import shutil

import pytest

from hnet_server.cli.main import main
from tests.lsp_client import position_of, start_editor
from tests.repositories import git, repository
from tools.paths import ROOT

FAULTS = ROOT / "tests" / "faults"
# What must be in each file afterwards, with `|` for a line break and its margin.
KEPT = {
    "Lost.java": [
        "Waits.||@param timeoutMillis how long to wait; zero waits for ever|/",
        "|@param non-null name of the user|/",
        "|@param never negative|/",
        "Copies.||<p>|WARNING: this method is not thread safe; hold the store's lock.||@param from",
        "Resets.||<p>Example:|<pre>|store.reset();|</pre>|/",
        "|@param input first argument: the file to read|",
        "|@throws IOException through the future, if the file is missing|",
        "rows.||@param dryRun true to only report, and delete nothing|/",
        "way.||@param path where the old file lives|@return the old count|/",
        "Moves.||@param x the column|@param y the row|@param z the depth|@return the cell|/",
        "|@param old the address, such as|    admin|    @example.org|",
        "|@throws IOException, IllegalStateException if it is closed|@throws InterruptedException",
        "/** @inheritDoc */",
    ],
    "ModelDocMarker.java": [
        "boat.|@param rope the line to use|<!-- end-model-doc -->|@model|/",
        "|@param rope the line to free|@param speed in knots|<!-- end-model-doc -->|",
    ],
    "DuplicateTags.java": [
        "||@param width metres across|@param width metres along|@return the area|@return square",
        "square.||@param side in metres|@return the area|/",
    ],
    "ThrowsInLink.java": ["it is locked|@throws IllegalStateException when the gate is locked|/"],
    "AlignedTags.java": [
        "|@param ship           the vessel|@param hoursAlongside hours alongside, rounded up|"
        "                      to the next tide|@param pilot          ",
        "|@param pilot|           ",
    ],
    "own-exception/p/Keys.java": ["@throws InvalidKeyException if the key was revoked"],
    "own-exception/q/Store.java": ["@throws InvalidKeyException if the key is shorter"],
}


def missing(name, text):
    lines = re.sub(r"\n +\* ?", "|", text)
    return [part for part in KEPT[name] if part not in lines]


@pytest.fixture
def hnet(capsys):
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


def test_the_command_keeps_the_words_and_names_those_that_go(hnet, tmp_path):
    folder = shutil.copytree(FAULTS, tmp_path / "faults")
    status, _, errors = hnet("doc", "--existing", "--write", *(folder / name for name in KEPT))
    assert [missing(name, (folder / name).read_text()) for name in KEPT] == [[]] * len(KEPT)
    assert re.findall(r"drops '(.*)'", errors) == [
        "@param force whether to overwrite",
        "@return nothing",
        "@param knot how to tie it",
        "@param side in metres",
        "@return the area",
    ]
    assert status == 1 and "is left: '@param dryRun'" in errors
    assert hnet("doc", "--existing", "--check", folder / "own-exception")[:2] == (0, "")


async def test_the_server_keeps_them_too():
    async with start_editor() as editor:
        for name in KEPT:
            editor.open((FAULTS / name).read_text())
            for number in range(editor.text.count("/**")):
                start = [found.start() for found in re.finditer(r"/\*\*", editor.text)][number]
                actions = await editor.actions(position_of(editor.text, start))
                for title, action in actions.items():
                    if title == "Update Javadoc" or action.is_preferred:
                        await editor.generate(position_of(editor.text, start), title)
            assert missing(name, editor.text) == []


@pytest.mark.parametrize("later_commits", [None, 0, 2])
def test_git_proves_a_rename(hnet, tmp_path, later_commits):
    source = """class A {
    /** @param name as on its spine */
    void add(String name, int shelf) { put(name, shelf); }
}"""
    file = repository(tmp_path, {"a b/A.java": source}) / "a b" / "A.java"
    changed = source.replace("name,", "title,").replace("int shelf", "int shelf, String authorName")
    file.write_text(changed)
    for number in range(0 if later_commits is None else later_commits + 1):
        file.write_text(f"{changed} // {number}")
        git(tmp_path, "commit", "-qam", "Change")
    status, _, errors = hnet("doc", "--existing", "--write", file)
    assert status == 0 and "line 2 renames '@param name' to 'title'" in errors
    assert "@param title as on its spine" in file.read_text()
