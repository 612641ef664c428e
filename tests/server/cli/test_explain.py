import json
import os
import re
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path

import pexpect
import pytest

from hierarchynet import Model
from hnet_server.cli.explain import location
from hnet_server.cli.main import main
from tools.paths import EXAMPLE, installed


@pytest.fixture
def explain(capsys):
    def run(*arguments):
        status = main(["explain", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def in_a_terminal(**variables):
    environment = {key: value for key, value in os.environ.items() if "COLOR" not in key}
    environment |= {"TERM": "xterm-256color", **variables}
    command = pexpect.spawn(installed("hnet"), ["explain", f"{EXAMPLE}:20"], 120, env=environment)
    with command:
        return command.read().decode()


def test_the_terminal_gets_the_summary_the_heat_and_the_ranking(explain):
    status, output, errors = explain(f"{EXAMPLE}:23")
    assert (status, errors) == (0, "")
    summary, code, ranking = output.split("\n\n")
    assert re.fullmatch(r"[A-Z].*\.\nComposed from the code itself", summary)
    rows = re.findall(r"(\d+) (#*) *\| (.*)", code)
    expected = [line[4:] for line in EXAMPLE.read_text().splitlines()[19:26]]
    assert [(int(number), text) for number, _, text in rows] == list(enumerate(expected, 20))
    assert [int(number) for number, bar, _ in rows if bar] == [20, 21, 22, 23, 25]
    assert [row.split()[0] for row in ranking.splitlines()] == ["rank", *"12345"]


def test_colour_needs_a_terminal_and_no_no_color():
    assert re.search(r"48;5;\d+mavailable < quantity\x1b\[0m", in_a_terminal())
    assert "48;5;" not in in_a_terminal(NO_COLOR="1")


def test_json_is_the_python_apis_data(explain):
    expected = asdict(Model().explain(EXAMPLE.read_text(), 20))
    assert json.loads(explain(f"{EXAMPLE}:20", "--json")[1]) == json.loads(json.dumps(expected))


@pytest.mark.parametrize(
    ("encoding", "line_end", "flags"),
    [
        ("utf-8-sig", "\r\n", ()),
        ("utf-8", "\r", ()),
        ("latin-1", "\n", ()),
        ("utf-16", "\n", ("--encoding", "UTF-16")),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_output(
    explain, tmp_path, encoding, line_end, flags
):
    text = "// café\n" + EXAMPLE.read_text()
    clean, saved = tmp_path / "Clean.java", tmp_path / "Saved.java"
    clean.write_bytes(text.encode())
    saved.write_bytes(text.replace("\n", line_end).encode(encoding))
    assert explain(f"{saved}:21", *flags) == explain(f"{clean}:21")


def test_control_characters_and_markup_stay_text_in_any_encoding(tmp_path):
    file = tmp_path / "A.java"
    file.write_bytes('class A { void f() { log("\x1b[2J\x07\u202e [red]中 :cat:"); } }'.encode())
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    output = subprocess.check_output([installed("hnet"), "explain", f"{file}:1"], env=environment)
    assert output.count(rb'log("\x1b[2J\x07\u202e [red]\u4e2d :cat:")') == 2
    assert b"class A" not in output


def test_a_long_method_ends_where_the_model_stopped(explain, tmp_path):
    file = tmp_path / "A.java"
    file.write_text("class A { void f() {\n" + "a = a + 1;\n" * 200 + "last(); } }")
    output = explain(f"{file}:150")[1]
    assert "read no further" in output and "last()" not in output
    assert re.search(r"% +\d+ more\n$", output)


@pytest.mark.parametrize(
    ("text", "path"),
    [(r"C:\src\A.java:12", r"C:\src\A.java"), ("a:b/A.java:12", "a:b/A.java"), ("A:12:5:", "A")],
)
def test_a_location_keeps_the_colons_of_its_path(text, path):
    assert location(text) == (Path(path), 12)


@pytest.mark.parametrize("text", ["A.java", "A.java:", "A.java:0", "A.java:x", r"C:\A.java"])
def test_a_location_needs_a_line(explain, capsys, text):
    with pytest.raises(SystemExit, match="2"):
        explain(text)
    assert "needs a line number" in capsys.readouterr().err


def test_a_problem_names_its_file(explain, tmp_path):
    absent = tmp_path / "absent" / "a"
    for arguments, message in (
        ([f"{EXAMPLE}:1"], f"{EXAMPLE}: line 1 is not in a method or constructor"),
        ([f"{absent}:1"], f"{absent}: No such file or directory"),
        ([f"{EXAMPLE}:20", "--html", absent], f"{absent}: No such file or directory"),
    ):
        assert explain(*arguments) == (2, "", f"hnet: {message}\n")


def test_html_never_overwrites_java(explain, tmp_path):
    source, other = (shutil.copyfile(EXAMPLE, tmp_path / name) for name in ("A.java", "B.JAVA"))
    (tmp_path / "soft.html").symlink_to(other)
    (tmp_path / "hard.html").hardlink_to(source)
    for output in tmp_path.iterdir():
        status, _, errors = explain(f"{source}:20", "--html", output)
        assert status == 2 and "does not write to a Java file" in errors
        assert output.read_bytes() == EXAMPLE.read_bytes()
