import pytest

from tests.e2e.vscode.code_server import pack, serve
from tools.paths import installed


@pytest.fixture(scope="package")
def code_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode")
    with serve(folder, pack(folder)) as server:
        yield server


@pytest.fixture(scope="module")
def server_on_path(code_server):
    link = code_server.programs / "hnet-lsp"
    link.symlink_to(installed("hnet-lsp"))
    yield link
    link.unlink()
