import json
from typing import get_args

from hierarchynet import __version__
from hnet_server.settings import FIELDS_BY_KEY, LINE_WIDTHS, MODEL_FIELDS, TYPES, Settings
from tests.e2e.vscode.code_server import EXTENSION

MANIFEST = json.loads((EXTENSION / "package.json").read_text())


def test_the_extension_has_the_version_of_the_wheel_that_it_packs():
    assert MANIFEST["version"] == __version__


def test_the_extension_declares_the_servers_settings():
    declared = MANIFEST["contributes"]["configuration"]["properties"]
    assert set(declared) == {f"hierarchynet.{key}" for key in (*FIELDS_BY_KEY, "server.path")}
    for key, name in FIELDS_BY_KEY.items():
        setting = declared[f"hierarchynet.{key}"]
        assert setting["default"] == json.loads(json.dumps(getattr(Settings(), name)))
        choices = [] if setting["type"] == "array" else list(get_args(TYPES[name]))
        assert setting.get("enum", []) == choices
    width = declared["hierarchynet.lineWidth"]
    assert range(width["minimum"], width["maximum"] + 1) == LINE_WIDTHS


def test_an_untrusted_workspace_can_set_nothing_that_runs():
    restricted = MANIFEST["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"]
    assert set(restricted) == {f"hierarchynet.{key}" for key in (*MODEL_FIELDS, "server.path")}
