import pytest

from tests.lsp_client import start_editor
from tests.support import EXAMPLE


@pytest.fixture
async def editor():
    async with start_editor() as editor:
        editor.open(EXAMPLE.read_text())
        yield editor
