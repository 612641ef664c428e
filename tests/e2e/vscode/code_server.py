"""Packs the extension, and serves real VS Code with it on loopback."""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.e2e.editors import environment, until
from tools.paths import ROOT

EXTENSION = ROOT / "editors" / "vscode"
_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "afterDelay",
    "files.autoSaveDelay": 50,
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "always",
    "telemetry.telemetryLevel": "off",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


@dataclass
class CodeServer:
    url: str
    password: str
    programs: Path  # the only folder on its PATH that may hold hnet-lsp
    first_programs: Path  # an empty folder before it
    data: Path


def pack(folder):
    vsix = folder / "hierarchynet.vsix"
    subprocess.run(["npm", "run", "package", "--", "--out", vsix], cwd=EXTENSION, check=True)
    return vsix


@contextmanager
def serve(folder, vsix):
    programs, home = folder / "programs", folder / "Zoë's home"
    programs.mkdir()
    (first := folder / "first programs").mkdir()
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    launcher = Path(shutil.which("code-server"))
    (programs / "node").symlink_to(
        shutil.which("node", path=launcher.parent) or shutil.which("node")
    )
    data = home / "data" / "code-server"
    (data / "User").mkdir(parents=True)
    (data / "User" / "settings.json").write_text(json.dumps(_SETTINGS))

    password = secrets.token_hex()
    own = {
        "PATH": os.pathsep.join([str(first), str(programs), ".", os.defpath]),
        "PASSWORD": password,
        "EXTENSIONS_GALLERY": "{}",
        "VSCODE_CLI": "1",  # or it takes PATH from a login shell
    }
    env = os.environ | environment(home) | own
    command = [launcher, "--extensions-dir", folder / "extensions"]
    subprocess.run([*command, "--install-extension", vsix], env=env, check=True)
    command += ["--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"]
    log = folder / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=env, cwd=folder, stdout=output, stderr=output, start_new_session=True
        )
    try:
        address = re.compile(r"listening on (http://127\S+)")
        url = until(lambda: address.search(log.read_text()), lambda: time.sleep(0.1), log.read_text)
        yield CodeServer(url[1], password, programs, first, data)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
