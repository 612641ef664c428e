import pytest

from tests.e2e.editors import environment
from tests.e2e.neovim.user import NeovimUser


@pytest.fixture
def start_neovim(tmp_path, monkeypatch):
    for name, value in environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    started = []

    def start(*config):
        started.append(NeovimUser(tmp_path, *config))
        return started[-1]

    yield start
    for user in started:
        user.quit()


@pytest.fixture
def user(start_neovim):
    return start_neovim()
