import shutil

import pytest
from playwright.sync_api import expect

from tests.e2e.vscode.stand_in import plant
from tests.e2e.vscode.window import Window
from tools.paths import EXAMPLE

READY = "HierarchyNet: shipped · cpu"


@pytest.mark.usefixtures("server_on_path")
def test_a_workspace_chooses_its_server_and_model_only_once_trusted(browser, code_server, tmp_path):
    shutil.copy(EXAMPLE, tmp_path)
    named = plant(tmp_path / "my $tools" / "hnet-lsp")
    in_venv = plant(tmp_path / ".venv" / "bin" / "hnet-lsp")
    plant(tmp_path / "hnet-lsp")  # PATH has "."
    project_file = tmp_path / ".hierarchynet.toml"
    project_file.write_text('model = "[open](command:hierarchynet.showLog)"')

    with Window(browser, code_server, tmp_path, trust=False) as window:
        window.configure(**{"server.path": "my $tools/hnet-lsp", "model": "./absent"})
        window.open(EXAMPLE.name)
        expect(window.notification("ignored model")).to_be_visible()
        expect(window.status).to_contain_text(READY)
        assert list(tmp_path.rglob("*.ran")) == []

        window.run("Workspaces: Manage Workspace Trust")
        window.page.locator(
            ".workspace-trust-editor .monaco-button", has_text="Trust"
        ).first.click()
        broken = window.notification("command:hierarchynet.showLog").first
        expect(broken).to_be_visible()
        expect(broken.locator(".notification-list-item-message a")).to_have_count(0)
        window.open(EXAMPLE.name)
        expect(window.status).to_contain_text("failed")
        assert list(tmp_path.rglob("*.ran")) == [named]

        project_file.unlink()
        window.configure()
        window.until(in_venv.exists)
        expect(window.status).to_contain_text(READY)

        plant(tmp_path / "old", "echo 0.0.1")
        window.configure(**{"server.path": "old"})
        expect(window.notification("its version is 0.0.1")).to_be_visible()
        expect(window.status).to_contain_text("failed")
