import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.e2e.editors import comment_above
from tests.e2e.vscode.stand_in import plant
from tests.e2e.vscode.window import Window
from tools.paths import EXAMPLE


@contextmanager
def python_that(code_server, ending):
    """Passes for Python, until it is asked for a virtual environment."""
    python = code_server.first_programs / "python3"
    plant(python, f'[ "$3" = venv ] || exit 0\ntouch "$4/half"\n{ending}')
    try:
        yield
    finally:
        python.unlink()


def test_a_missing_server_is_installed_on_consent_and_outlives_later_attempts(
    browser, code_server, tmp_path
):
    shutil.copy(EXAMPLE, tmp_path)
    storage = code_server.data / "User/globalStorage/hierarchynet.hierarchynet"
    with Window(browser, code_server, tmp_path, trust=True) as window:
        window.open(EXAMPLE.name)
        offer = window.notification("needs its language server")
        expect(offer).to_be_visible()
        assert not list(storage.glob("server*"))
        offer.get_by_role("button", name="Install").click()
        progress = window.notification("Installing")
        expect(progress).to_be_visible()
        expect(progress).to_be_hidden(timeout=300_000)
        expect(window.status).to_contain_text("shipped · cpu")

        (venv,) = storage.glob("server*")
        with python_that(code_server, "exit 1"):
            window.run("HierarchyNet: Install Server")
            expect(window.notification("could not be installed")).to_be_visible()
        assert list(storage.glob("server*")) == [venv]
        with python_that(code_server, "exec sleep 600"):
            window.run("HierarchyNet: Install Server")
            window.until(lambda: list(storage.glob("server*/half")))
            progress.get_by_role("button", name="Cancel").click()
            expect(progress).to_be_hidden()
        expect(window.status).to_contain_text("shipped · cpu")
        assert list(storage.glob("server*")) == [venv]

        window.go_to("Files.write")
        window.code_action("Generate Javadoc")
        window.until(lambda: comment_above(window.text(), "public void save"))
        window.run("HierarchyNet: Show Log")
        log = window.page.locator(".output-view .view-line")
        expect(log.filter(has_text="Using").last).to_contain_text("extension's storage")
    shutil.rmtree(storage)  # the other tests are to find the server on PATH
