"""An edit lands once, even in an editor that applies whatever it is given."""

import itertools
import sys
from contextlib import suppress

import pytest
from lsprotocol.types import LSPErrorCodes

from tests.e2e.editors import COMMENT
from tools.wire import CAPABILITIES, Wire, index_at, position, selection

STALE_TAG = "     * @return what was left over\n"
SOURCE = f"""/** Holds a size. */
public class A {{
    /**
     * Empties it.
     *
     * @param size what to keep
{STALE_TAG}     */
    public void clear(int size) {{ this.size = size; }}

    public int size() {{ return size; }}

    public void grow() {{ size++; }}
}}
"""
CODE = COMMENT.sub("", SOURCE)
# Shorter waits, for the tests that sit them out.
_HASTY = """
from hnet_server.lsp import main as program, unseen_edits
unseen_edits._GRACE_SECONDS, unseen_edits._PATIENCE_SECONDS = 0.2, 0.5
"""
_LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
_numbers = itertools.count()


class BlindEditor:
    """Ignores versions, and reports its changes one by one, once the server has been quiet."""

    def __init__(self, wire, debounce=0.0):
        self.wire, self.debounce = wire, debounce
        self.uri, self.text, self.version = f"file:///{next(_numbers)}/A.java", SOURCE, 0
        self.unreported = []
        wire.open(self.uri, self.text, self.version)

    def listing(self, name):
        params = selection(self.uri, self.text, self.text.index(f" {name}(") + 1)
        return "textDocument/codeAction", params

    def request(self, way, name=None):
        if way == "file":
            command = {"command": "hierarchynet.documentFile", "arguments": [self.uri]}
            command["workDoneToken"] = next(_numbers)
        else:
            action = self.wire.ask(*self.listing(name))[0]
            if way == "resolve":
                return "codeAction/resolve", action
            command = {"command": "hierarchynet.generate", "arguments": [action["data"]]}
        return "workspace/executeCommand", command

    def run(self, *requests):
        """Sends them at once, applies every edit that comes, and returns the errors."""
        waiting, errors = {self.wire.send(*request) for request in requests}, []
        while waiting:
            message = self._read()
            if message.get("method") == "workspace/applyEdit":
                self.apply(message["params"]["edit"])
                self.wire.post(id=message["id"], result={"applied": True})
            elif "method" not in message and message["id"] in waiting:
                waiting.remove(message["id"])
                result = message.get("result")
                if "error" in message:
                    errors.append(message["error"])
                elif isinstance(result, list | dict) and result:
                    self.apply((result[0] if isinstance(result, list) else result)["edit"])
        return errors

    def apply(self, edit):
        edits = edit["changes"][self.uri] if "changes" in edit else edit["documentChanges"]
        for each in reversed(edits[0].get("edits", edits)):
            start, end = (index_at(self.text, **each["range"][side]) for side in ("start", "end"))
            self.replace(start, end, each["newText"])

    def replace(self, start, end, text):
        self.unreported.append((position(self.text, start), position(self.text, end), text))
        self.text = self.text[:start] + text + self.text[end:]

    def report(self):
        while self.unreported:
            self.version += 1
            self.wire.change(self.uri, self.version, *self.unreported.pop(0))

    def documented(self):
        """The members that have a whole comment, given that all else is as it was."""
        assert COMMENT.sub("", self.text) == CODE
        following = [self.text[comment.end() :] for comment in COMMENT.finditer(self.text)]
        assert all(each.startswith("    public") for each in following)
        return [each.split("(")[0].split()[-1] for each in following]

    def _read(self):
        if self.unreported:
            with suppress(TimeoutError):
                return self.wire.read(self.debounce)
            self.report()
        return self.wire.read()


@pytest.fixture(scope="module")
def unversioned():
    with Wire() as wire:
        wire.initialize(CAPABILITIES | {"workspace": {"applyEdit": True}})
        yield wire


@pytest.fixture(scope="module")
def hasty():
    with Wire(command=[sys.executable, "-c", _HASTY + "program.main([])"]) as wire:
        wire.initialize()
        yield wire
        assert wire.log == ""


WAYS = [*itertools.product(["resolve", "command"], ["clear", "size", "grow"]), ("file",)]


@pytest.mark.parametrize("first", WAYS, ids=" ".join)
@pytest.mark.parametrize("has_versions", [True, False])
def test_each_of_two_requests_in_flight_does_its_work_once(wire, unversioned, has_versions, first):
    for second in WAYS:
        editor = BlindEditor(wire if has_versions else unversioned, debounce=0.01)
        errors = editor.run(editor.request(*first), editor.request(*second))
        asked = [set(each[1:] or ("size", "grow")) for each in (first, second)]
        wanted = asked[0] | asked[1]
        assert editor.documented() == ["clear", *(n for n in ("size", "grow") if n in wanted)]
        assert (STALE_TAG in editor.text) == ("clear" not in wanted)
        assert len(errors) <= bool(asked[0] & asked[1])
        assert all("nothing was written" in error["message"] for error in errors)


@pytest.mark.parametrize("way", ["resolve", "command", "file"])
def test_a_request_that_overtakes_the_report_of_an_edit_waits_for_it(wire, way):
    editor = BlindEditor(wire, debounce=0.1)
    again, other = editor.request(way, "size"), editor.request(way, "grow")
    assert editor.run(again) == []
    editor.run(again, other)
    assert editor.documented() == ["clear", "size", "grow"]


def test_a_position_in_text_that_is_not_yet_reported_means_that_text(wire):
    editor = BlindEditor(wire)
    editor.run(editor.request("command", "size"))
    listing = wire.send(*editor.listing("grow"))
    editor.report()
    editor.run(("codeAction/resolve", wire.response(listing)["result"][0]))
    assert editor.documented() == ["clear", "size", "grow"]


@pytest.mark.parametrize("way", ["resolve", "command", "file"])
def test_undo_and_the_same_request_write_it_again(wire, way):
    editor = BlindEditor(wire)
    request = editor.request(way, "size")
    editor.run(request)
    written = editor.text
    editor.replace(0, len(written), SOURCE)
    editor.report()
    assert editor.run(request) == []
    assert editor.text == written != SOURCE


@pytest.mark.parametrize("way", ["resolve", "command", "file"])
def test_a_preview_locks_nothing(hasty, way):
    editor = BlindEditor(hasty)
    assert hasty.ask(*editor.request("resolve", "size"))["edit"]
    assert editor.run(editor.request(way, "size")) == []
    assert "size" in editor.documented()


def test_an_editor_that_gathers_its_answers_gets_one_edit_and_can_ask_again(held_model):
    python, flag, script, gate = held_model.command
    with Wire(command=[python, flag, _HASTY + script, gate]) as wire:
        wire.initialize()
        editor = BlindEditor(wire)
        request = editor.request("resolve", "size")
        numbers = [wire.send(*request) for _ in range(2)]
        wire.ask(*editor.listing("size"))  # both have been read
        held_model.release()
        (error,) = [each["error"] for each in map(wire.response, numbers) if "error" in each]
        assert error["code"] == LSPErrorCodes.ContentModified
        assert editor.run(request) == []
        assert editor.documented() == ["clear", "size"]


@pytest.mark.parametrize(
    "answer", [{"result": {"applied": False}}, {"error": {"code": -32603, "message": "No."}}]
)
def test_a_refused_edit_makes_way_for_the_next(wire, answer):
    editor = BlindEditor(wire)
    request = editor.request("command", "size")
    refused = wire.send(*request)
    wire.post(id=wire.message("workspace/applyEdit")["id"], **answer)
    assert "error" in wire.response(refused)
    assert editor.run(request) == []
    assert editor.documented() == ["clear", "size"]


@pytest.mark.parametrize("is_applied", [True, False])
def test_the_edit_of_a_cancelled_command_may_still_land(wire, is_applied):
    editor = BlindEditor(wire, debounce=0.1)
    request = editor.request("file")
    cancelled = wire.send(*request)
    sent = wire.message("workspace/applyEdit")
    wire.notify("$/cancelRequest", {"id": cancelled})
    assert wire.response(cancelled)["error"]["code"] == LSPErrorCodes.RequestCancelled
    if is_applied:
        editor.apply(sent["params"]["edit"])
    wire.post(id=sent["id"], result={"applied": is_applied})
    assert editor.run(request) == []
    assert editor.documented() == ["clear", "size", "grow"]


def test_an_edit_that_is_never_answered_holds_others_up_only_for_a_while(hasty):
    editor = BlindEditor(hasty)
    request = editor.request("command", "size")
    for _ in range(2):
        hasty.send(*request)
    hasty.message("workspace/applyEdit")
    while "error" not in (message := hasty.read()):
        assert message.get("method") != "workspace/applyEdit"
    assert "has not shown" in message["error"]["message"]
    assert editor.run(request) == []
    assert editor.documented() == ["clear", "size"]


def test_no_edit_is_made_for_a_text_that_the_editor_is_known_to_have_left(hasty):
    editor = BlindEditor(hasty, debounce=60)
    other = editor.request("resolve", "grow")
    editor.run(editor.request("command", "size"))
    for _ in range(2):
        (error,) = editor.run(other)
        assert "has not shown" in error["message"]
    editor.report()
    assert editor.run(other) == []
    assert editor.documented() == ["clear", "size", "grow"]


def test_typing_that_crosses_an_edit_is_not_taken_for_it(wire):
    editor = BlindEditor(wire, debounce=0.1)
    request = editor.request("command", "size")
    wire.send(*request)
    sent = wire.message("workspace/applyEdit")
    editor.replace(len(SOURCE), len(SOURCE), "\n")
    editor.report()
    editor.apply(sent["params"]["edit"])
    wire.post(id=sent["id"], result={"applied": True})
    assert len(editor.run(request)) == 1
    editor.text = editor.text.removesuffix("\n")
    assert editor.documented() == ["clear", "size"]


def test_edits_that_come_with_the_list_land_once_too():
    with Wire() as wire:
        wire.initialize({"textDocument": {"codeAction": _LITERALS}})
        for names in itertools.product(["size", "grow"], repeat=2):
            editor = BlindEditor(wire, debounce=0.01)
            assert editor.run(*map(editor.listing, names)) == []
            assert set(editor.documented()) == {"clear", *names}
