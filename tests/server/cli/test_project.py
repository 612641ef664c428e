"""A file's comments depend on its project, and not on how the file was reached."""

import shutil
from pathlib import Path

import pytest

from hierarchynet import Model
from hnet_server.cli import doc
from tests.repositories import write

NOTE = "the weight in grams, never negative"


def link(number):
    """Each one passes its parameter on to the one before."""
    call = f"L{number - 1}.load(weight);" if number else ""
    comment = "" if number else f"/** Loads it.\n * @param weight {NOTE}\n */\n"
    method = f"public static void load(int weight) {{ {call} }}"
    return f"package p;\n/** A link. */\npublic final class L{number} {{\n{comment}{method}\n}}\n"


CHAIN = {f"p/L{number}.java": link(number) for number in range(5)}


@pytest.mark.parametrize("cores", [1, 2])
def test_a_run_gives_each_file_what_it_gets_alone(hnet, monkeypatch, cores):
    for name in CHAIN:
        write(Path("alone"), CHAIN)
        hnet("doc", "--write", f"alone/{name}")
        write(Path("expected"), {name: Path("alone", name).read_text()})
        shutil.rmtree("alone")
    monkeypatch.setattr(doc, "usable_cores", lambda: cores)
    monkeypatch.setattr(doc, "_TRIAL_SECONDS", 0)
    monkeypatch.setattr(doc, "_SECONDS_WORTH_SHARING", 0)
    monkeypatch.setattr(doc, "_TASKS_AHEAD", 0)  # each file is written before the next is read
    write(Path("whole"), CHAIN)
    hnet("doc", "--write", "whole")
    found, expected = (
        [Path(folder, name).read_text() for name in CHAIN] for folder in ("whole", "expected")
    )
    assert found == expected
    assert NOTE in found[1] and NOTE not in found[-1]


def test_the_api_reads_the_project_only_with_a_path_and_follows_its_changes(tmp_path):
    write(tmp_path, CHAIN)
    model = Model()

    def weight(**place):
        return model.summarize(link(1), 4, **place).tags[0].text

    assert weight(path=tmp_path / "p/L1.java") == NOTE != weight()
    write(tmp_path, {"p/L0.java": link(0).replace("grams", "ounces")})
    assert "ounces" in weight(path=tmp_path / "p/L1.java")
