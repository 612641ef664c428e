"""Two commands, with no pause between their keys."""

import json
import shlex

import pytest
from playwright.sync_api import expect

from tests.e2e import pairs
from tests.e2e.vscode.stand_in import SERVER, plant
from tests.e2e.vscode.window import Window

NAMES = {
    "generate": "generateOrUpdate",
    "replace-summary": "replaceSummary",
    "document-file": "documentThisFile",
}
RESTART, HEAT_MAP = "hierarchynet.restart", "hierarchynet.toggleHeatMap"
COMMANDS = [*sorted({command for pair in pairs.PAIRS for command in pair}), RESTART, HEAT_MAP]
KEYS = {command: f"Alt+Shift+F{number}" for number, command in enumerate(COMMANDS, 1)}


def steps(command):
    """Finds the member by the blank lines below it, as comments come between."""
    if command in (RESTART, HEAT_MAP):
        return [command]
    blank = {"command": "cursorMove", "args": {"to": "prevBlankLine"}}
    climb = [blank, "cursorUp"] * ["grow", "count", "clear"].index(command.member)
    moves = ["cursorBottom", "cursorUp", "cursorUp", *climb, "cursorEnd", "cursorLeft"]
    return ["notifications.clearAll", *moves, f"hierarchynet.{NAMES[command.verb]}"]


@pytest.fixture(scope="module")
def window(browser, code_server, tmp_path_factory):
    """Its server does not start while the file `window.gate` is there."""
    bindings = [
        {"key": key, "command": "runCommands", "args": {"commands": steps(command)}}
        for command, key in KEYS.items()
    ]
    (code_server.data / "User" / "keybindings.json").write_text(json.dumps(bindings))
    folder = tmp_path_factory.mktemp("pairs")
    for number in range(len(pairs.PAIRS)):
        for moment in ("Early", "Late"):
            (folder / f"{moment}{number:02}.java").write_text(pairs.SOURCE)
    (folder / "Restarted.java").write_text(pairs.SOURCE)
    gate = folder / "gate"
    waiting = f"while [ -e {shlex.quote(str(gate))} ]; do sleep 0.05; done"
    plant(folder / ".venv" / "bin" / "hnet-lsp", f"{waiting}\nexec {SERVER}")
    with Window(browser, code_server, folder, trust=True) as window:
        window.gate = gate
        window.open("Restarted.java")
        expect(window.status).to_contain_text("shipped")
        yield window


def press(window, *commands):
    for command in commands:
        window.keyboard.press(KEYS[command])


def fire(window, moment, commands):
    window.open(f"{moment}{pairs.PAIRS.index(commands):02}.java")
    press(window, *commands)
    return window.file, commands


def finish(window, file, commands):
    if pairs.REPLACE in commands:
        menu = window.page.get_by_placeholder("Choose the new summary").locator("visible=true")
        overtaken = window.notification("no other summary")
        expect(menu.or_(overtaken).first).to_be_visible()
        if menu.count():
            window.keyboard.press("Enter")
    window.until(lambda: pairs.is_done(file.read_text(), commands))


def test_every_pair_lands_once_during_start_up_and_after(window):
    fired = []
    # One menu shows at a time, so the pairs that open one each have a start to themselves.
    with_menu = [each for each in pairs.PAIRS if pairs.REPLACE in each]
    without = [each for each in pairs.PAIRS if each not in with_menu]
    for group in [without, *([each] for each in with_menu)]:
        window.gate.touch()
        press(window, RESTART)
        waiting = [fire(window, "Early", commands) for commands in group]
        window.gate.unlink()
        for each in waiting:
            finish(window, *each)
        fired += waiting

    for commands in pairs.PAIRS:
        fired.append(fire(window, "Late", commands))
        finish(window, *fired[-1])

    # No edit comes after a restart, so all that follows it sees the files as they end up.
    window.open("Restarted.java")
    press(window, HEAT_MAP, pairs.WHOLE_FILE, RESTART, pairs.WHOLE_FILE, HEAT_MAP)
    fired.append((window.file, [pairs.WHOLE_FILE]))
    finish(window, *fired[-1])
    for file, commands in fired:
        window.until(file.read_text)  # it is empty while it is being saved
        pairs.check(file.read_text(), commands)
