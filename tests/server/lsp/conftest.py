import pytest

from tests.lsp_client import start_editor
from tools.paths import EXAMPLE
from tools.wire import CAPABILITIES, Wire


@pytest.fixture
async def editor():
    async with start_editor() as editor:
        editor.open(EXAMPLE.read_text())
        yield editor


@pytest.fixture(scope="session")
def shared_server():
    with Wire() as wire:
        wire.initialize(CAPABILITIES | {"window": {"workDoneProgress": True}})
        yield wire


@pytest.fixture
def wire(shared_server):
    """One server for many tests, in none of which it may log anything."""
    shared_server.received.clear()
    yield shared_server
    assert shared_server.log == ""
