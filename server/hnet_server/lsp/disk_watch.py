"""Notices a changed Java file, project file, model or bundle, and costs nothing when idle.

Few editors watch files for a server, and none of them above the workspace. So the server looks
each second while the editor is in use, and before it handles the first message after a rest.
"""

import asyncio

from lsprotocol import types

from hnet_server.lsp.server import JavadocServer
from hnet_server.settings_layers import PROJECT_FILE

_PAUSE = 1  # seconds
_LOOKS_AFTER_A_MESSAGE = 10


def watch_disk(server: JavadocServer) -> None:
    looks_left = 0

    def look() -> None:
        nonlocal looks_left
        if looks_left := looks_left - 1:
            asyncio.get_running_loop().call_later(_PAUSE, look)
        server.look_at_projects()
        if server.settled.is_set():  # else the editor's answer brings a look of its own
            server.refresh_settings()

    def wake() -> None:
        nonlocal looks_left
        was_resting, looks_left = not looks_left, _LOOKS_AFTER_A_MESSAGE
        if was_resting:
            look()

    server.protocol.on_message.append(wake)
    wake()
    if server.client_has("workspace.did_change_watched_files.dynamic_registration"):
        # Like any message, the editor's notice wakes the server.
        watched = {"watchers": [{"globPattern": f"**/{each}"} for each in (PROJECT_FILE, "*.java")]}
        wish = types.Registration(PROJECT_FILE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watched)
        server.client_register_capability(types.RegistrationParams([wish]))
