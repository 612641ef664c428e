"""Files with awkward names and contents."""

import json

import pytest

from hierarchynet.syntax.limits import MAX_BYTES
from hnet_server.lsp.conversion import path_of
from tools.stress import hard_files
from tools.wire import place, position, selection

SMALL = hard_files.method("return a;")


def comment_in(wire, uri, text):
    action, *_ = wire.ask("textDocument/codeAction", selection(uri, text, text.index("total")))
    (change,) = wire.ask("codeAction/resolve", action)["edit"]["documentChanges"]
    assert change["textDocument"]["uri"] == uri
    return change["edits"][0]


@pytest.mark.parametrize(
    "uri",
    [
        "file:///C:/My%20Code/A.java",
        "file:///c%3A/Caf%C3%A9/A.java",
        "file://host/share/A.java",
        "file:///a%00b/%FF/A.java",
        "file://[/A.java",
        "untitled:Untitled-1",
        "untitled:/tmp/A.java",
    ],
)
def test_an_edit_names_the_file_as_the_editor_did(wire, uri):
    wire.open(uri, SMALL)
    assert comment_in(wire, uri, SMALL)["newText"].startswith("/**")
    wire.close(uri)


def test_a_projects_file_is_found_in_a_folder_with_spaces_and_accents(wire, tmp_path):
    (folder := tmp_path / "Café au lait 100%; #1").mkdir()
    (folder / ".hierarchynet.toml").write_text("commentStyle = 'markdown'")
    escaped = (folder / "A.java").as_uri()
    for uri in (escaped, escaped.replace("%C3%A9", "é"), escaped.replace("//", "//localhost")):
        wire.open(uri, SMALL)
        assert comment_in(wire, uri, SMALL)["newText"].startswith("///")
        wire.close(uri)


def test_a_drive_is_not_taken_for_a_folder_under_the_current_one():
    assert path_of("file:///c%3A/A.java") is None


@pytest.mark.parametrize("name", ["10,000 chained operators", "A 5,000-line method"])
def test_a_long_member_gets_its_comment(wire, name):
    is_written, _ = hard_files.use(wire, hard_files.FILES[name]())
    wire.close(hard_files.URI)
    assert (is_written, wire.warnings()) == (True, [])


@pytest.mark.parametrize(
    ("excess", "cause"),
    [
        (lambda: " " * MAX_BYTES, "over the limit of 16 MB"),
        (lambda: f"class B {{ int b = {'(' * 600}1{')' * 600}; }}", "nest deeper than the limit"),
        (lambda: hard_files.FILES["1 MB of random bytes"]()[:9999], "binary"),
    ],
)
def test_past_a_limit_the_user_is_told_once_and_edits_are_still_followed(wire, excess, cause):
    wire.open(uri := "file:///a%20b/A.java", text := excess() + "\n" + SMALL)
    start, end = position(text, 0), position(text, len(text) - len(SMALL))
    for version in (2, 3):
        wire.change(uri, version, end, end, "// typed\n")
        assert wire.ask("textDocument/codeAction", selection(uri, "", 0)) == []
        assert wire.ask("textDocument/hover", place(uri, "", 0)) is None
    wire.change(uri, 4, start, end, "")
    edit = comment_in(wire, uri, "\n\n" + SMALL)
    assert edit["range"]["start"] == {"line": 3, "character": 2}
    (warning,) = wire.warnings()
    assert warning.startswith("HierarchyNet: /a b/A.java: ")
    assert cause in warning
    wire.close(uri)


def test_bytes_that_are_not_utf_8_count_as_one_unit_each(wire):
    text = "class A { /* caf# #*/ int total() { return 1; } }"
    item = {"uri": "untitled:Latin", "languageId": "java", "version": 1, "text": text}
    message = {"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": item}}
    wire.write(json.dumps(message).encode().replace(b"#", b"\xe9"))
    assert comment_in(wire, item["uri"], text)["range"]["end"] == position(text, text.index("int"))
