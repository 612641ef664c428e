import shutil

from playwright.sync_api import expect

from tests.e2e.editors import comment_above
from tests.e2e.vscode.window import Window
from tools.paths import EXAMPLE


def test_a_missing_server_is_installed_on_consent(browser, code_server, tmp_path):
    shutil.copy(EXAMPLE, tmp_path)
    venv = code_server.data / "User/globalStorage/hierarchynet.hierarchynet/server"
    with Window(browser, code_server, tmp_path, trust=True) as window:
        window.open(EXAMPLE.name)
        offer = window.notification("needs its language server")
        expect(offer).to_be_visible()
        assert not venv.exists()
        offer.get_by_role("button", name="Install").click()
        progress = window.notification("Installing")
        expect(progress).to_be_visible()
        expect(progress).to_be_hidden(timeout=300_000)
        expect(window.status).to_contain_text("shipped · cpu")

        window.go_to("Files.write")
        window.code_action("Generate Javadoc")
        window.until(lambda: comment_above(window.text(), "public void save"))
        window.run("HierarchyNet: Show Log")
        log = window.page.locator(".output-view .view-line")
        expect(log.filter(has_text="Using").last).to_contain_text("extension's storage")
    shutil.rmtree(venv)  # the other tests are to find the server on PATH
