import sys
import time
from pathlib import Path

from tools.wire import CAPABILITIES, Wire, selection

SOURCE = "class A { public void run() {} }"
# The real server, with its waits cut short.
HURRIED = """
from hnet_server.lsp import disk_watch, editor_settings, main
disk_watch._PAUSE, editor_settings._PATIENCE_SECONDS = 0.02, 0.1
main.main()
"""


def wakings(wire):
    """How often the server's threads have gone to sleep."""
    statuses = (
        each.read_text() for each in Path(f"/proc/{wire.process.pid}").glob("task/*/status")
    )
    return [line for status in statuses for line in status.splitlines() if "ctxt_switches" in line]


def wait_for_rest(wire):
    for _ in range(30):
        before = wakings(wire)
        time.sleep(1.2)
        if wakings(wire) == before:
            return
    raise AssertionError("the server never rests")


def test_a_resting_server_never_wakes_and_misses_nothing_even_if_the_editor_is_mute(tmp_path):
    uri, file = (tmp_path / "A.java").as_uri(), tmp_path / ".hierarchynet.toml"
    workspace = CAPABILITIES["workspace"] | {"didChangeWatchedFiles": {"dynamicRegistration": True}}
    with Wire(command=[sys.executable, "-c", HURRIED]) as wire:
        wire.answers.clear()
        wire.initialize(CAPABILITIES | {"workspace": workspace})
        (wish,) = wire.message("client/registerCapability")["params"]["registrations"]
        assert wish["registerOptions"]["watchers"] == [
            {"globPattern": f"**/{each}"} for each in (file.name, "*.java")
        ]
        wire.open(uri, SOURCE)
        action, _ = wire.ask("textDocument/codeAction", selection(uri, SOURCE, 12))
        assert "/**" in str(wire.ask("codeAction/resolve", action)["edit"])

        wait_for_rest(wire)
        file.write_text("commentStyle = 'markdown'")
        assert "/// " in str(wire.ask("codeAction/resolve", action)["edit"])

        wait_for_rest(wire)
        file.write_text("reportMissingJavadoc = true")
        wire.notify(wish["method"], {"changes": [{"uri": file.as_uri(), "type": 2}]})
        assert wire.message("textDocument/publishDiagnostics")["params"]["diagnostics"]
