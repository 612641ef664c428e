"""What the protocol's specification asks of a server, tried with bare messages."""

import json
import subprocess
import sys

import pytest

from tools.paths import EXAMPLE
from tools.wire import Wire, place, selection

URI, TEXT = "untitled:A", EXAMPLE.read_text()
SAVE = TEXT.index("save(")
HOVER, ACTIONS = "textDocument/hover", "textDocument/codeAction"
DOCUMENT = {"command": "hierarchynet.documentFile", "arguments": [URI]}


@pytest.fixture
def wire(wire):
    wire.open(URI, TEXT)
    return wire


def code_of(wire, method, params=None):
    return wire.response(wire.send(method, params))["error"]["code"]


def test_only_requests_between_initialize_and_shutdown_are_served():
    with Wire() as wire:
        wire.open(URI, TEXT)
        assert code_of(wire, HOVER, place(URI, TEXT, SAVE)) == -32002
        wire.initialize()
        assert wire.ask(ACTIONS, selection(URI, TEXT, SAVE)) == []
        assert code_of(wire, "initialize", {"capabilities": {}}) == -32600
        wire.open(URI, TEXT)
        unfinished = wire.send("workspace/executeCommand", DOCUMENT)
        assert wire.ask("shutdown") is None
        assert wire.response(unfinished)["error"]["code"] == -32800
        assert code_of(wire, HOVER, place(URI, TEXT, SAVE)) == -32600
        wire.notify("exit")
        assert (wire.process.wait(20), wire.log) == (0, "")


def test_exit_without_a_shutdown_is_status_1():
    with Wire() as wire:
        wire.notify("exit")
        assert wire.process.wait(60) == 1


def test_the_server_exits_when_its_input_closes_even_while_the_model_hangs(held_model):
    with Wire(command=held_model.command) as wire:
        wire.initialize()
        wire.process.stdin.close()
        assert wire.process.wait(20) == 1


def test_the_server_exits_with_its_editor_though_the_pipe_stays_open():
    waiting = [sys.executable, "-S", "-c", "input()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE) as editor, Wire() as wire:
        wire.initialize(processId=editor.pid)
        assert wire.ask(HOVER, place(URI, "", 0)) is None
        editor.communicate(b"\n")
        assert wire.process.wait(20) == 1
        assert f"process {editor.pid} is gone" in wire.log


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        (HOVER, None, -32602),
        (HOVER, place(URI, "", 0) | {"position": {"line": -1, "character": 0}}, -32602),
        ("hierarchynet/heatMap", {"textDocument": {"uri": URI}}, -32602),
        ("codeAction/resolve", {"title": "Another server's", "data": {"id": 1}}, -32602),
        ("workspace/executeCommand", {"command": "hierarchynet.documentFile"}, -32602),
        (
            "workspace/executeCommand",
            {"command": "hierarchynet.generate", "arguments": [1]},
            -32602,
        ),
        ("workspace/executeCommand", {"command": "other"}, -32602),
        ("workspace/executeCommand", DOCUMENT | {"arguments": ["x:"], "workDoneToken": 1}, -32803),
        ("textDocument/definition", {}, -32601),
        ("$/anything", None, -32601),
        ("$/cancelRequest", {"id": 1}, -32601),
    ],
)
def test_a_bad_request_gets_its_error(wire, method, params, code):
    assert code_of(wire, method, params) == code


@pytest.mark.parametrize(("body", "code"), [(b"{", -32700), (b"[]", -32600), (b"{}", -32600)])
def test_what_is_no_message_gets_an_error_without_an_id(wire, body, code):
    wire.write(body)
    assert wire.response(None)["error"]["code"] == code


def test_a_header_may_be_in_any_case_and_parameters_left_out(wire):
    wire.write(json.dumps({"jsonrpc": "2.0", "id": "a", "method": "x"}).encode(), b"content-length")
    assert wire.response("a")["error"]["code"] == -32601


def test_needless_notifications_are_ignored(wire):
    wire.notify("$/cancelRequest", {"id": "answered long ago"})
    wire.notify("$/anything")
    wire.notify("textDocument/didSave", {"textDocument": {"uri": URI}})
    assert wire.ask(ACTIONS, selection(URI, TEXT, SAVE))
    assert wire.warnings() == []


def test_a_position_far_outside_the_text_gets_an_empty_answer(wire):
    far = place(URI, "", 0) | {"position": {"line": 2**31 - 1, "character": 2**31 - 1}}
    for method in (HOVER, "textDocument/completion", "hierarchynet/heatMap"):
        assert not wire.ask(method, far)


def test_a_request_is_about_the_text_before_the_next_edit(wire):
    asked = wire.send("hierarchynet/heatMap", place(URI, TEXT, SAVE))
    wire.open(URI, "", version=2)
    assert wire.response(asked)["result"]["version"] == 1


def test_a_cancelled_command_stops(wire):
    command = wire.send("workspace/executeCommand", DOCUMENT)
    creating = wire.message("window/workDoneProgress/create")
    wire.notify("$/cancelRequest", {"id": command})
    assert wire.response(command)["error"]["code"] == -32800
    wire.post(id=creating["id"], result=None)
    wire.ask("hierarchynet/heatMap", place(URI, TEXT, SAVE))
    assert wire.take("$/progress") == []


def test_a_command_outlives_a_refused_token_and_ends_on_a_garbled_answer(wire):
    command = wire.send("workspace/executeCommand", DOCUMENT)
    creating = wire.message("window/workDoneProgress/create")
    wire.post(id=creating["id"], error={"code": -32603, "message": "No."})
    wire.post(id=wire.message("workspace/applyEdit")["id"], result={"done": "maybe"})
    assert "applied" in wire.response(command)["error"]["message"]
    assert wire.take("$/progress") == []


def test_after_a_lost_edit_nothing_is_offered_until_the_file_is_reopened(wire):
    wire.change(URI, 2, {"line": -1}, {"line": 0}, "\n")
    assert "reopen the file" in wire.message("window/showMessage")["params"]["message"]
    assert wire.ask(ACTIONS, selection(URI, TEXT, SAVE)) == []
    wire.open(URI, TEXT)
    assert wire.ask(ACTIONS, selection(URI, TEXT, SAVE))


def test_a_client_gets_only_what_it_declared_even_with_kinds_from_the_future():
    abilities = {
        "hover": {"contentFormat": ["asciidoc", "plaintext", "markdown"]},
        "documentSymbol": {"symbolKind": {"valueSet": [1, 99]}},
    }
    with Wire() as wire:
        wire.initialize({"textDocument": abilities})
        wire.open(URI, text := TEXT.replace("    public void save", "/**\npublic void save"))
        (item,) = wire.ask("textDocument/completion", place(URI, text, text.index("/**") + 3))
        assert item.keys().isdisjoint({"preselect", "insertTextMode"})
        wire.open(URI, TEXT)
        while (hover := wire.ask(HOVER, place(URI, TEXT, SAVE))) is None:
            pass
        assert hover["contents"]["kind"] == "plaintext"
        assert wire.ask(ACTIONS, selection(URI, TEXT, SAVE, only=["source", "refactor"])) == []
        assert code_of(wire, "workspace/executeCommand", DOCUMENT) == -32803
        assert wire.received == []
