import itertools
import sys
from types import SimpleNamespace

import pytest
from hypothesis import settings

from hierarchynet.writing.summarizer import Summarizer
from hnet_train.cli import main as hnet_train
from hnet_train.run import LATEST

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_HELD_SERVER = """
import os, sys, time
from hnet_server.lsp.main import ModelChoice, main

def held(choice, load=ModelChoice.load):
    while not os.path.exists(sys.argv[1]):
        time.sleep(0.01)
    return load(choice)

ModelChoice.load = held
main([])
"""
_MEMBERS = """
    /** The {noun} of this {owner}. */
    private int {noun};

    /**
     * Returns the {noun} of this {owner}.
     * @return the current {noun}
     */
    public int get{Noun}() {{ return {noun} + {owner}Offset; }}

    /**
     * Change the {noun} of this {owner}.
     * @param new{Noun} the new {noun}
     * @throws IllegalStateException if the {owner} is closed
     */
    public void set{Noun}(int new{Noun}) throws IllegalStateException {{
        if ({owner}Closed) throw new IllegalStateException();
        {noun} = new{Noun};
    }}
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Keeps each folder in one process, as its tests share slow fixtures and build outputs."""
    for item in items:
        folder = item.path.relative_to(config.rootpath).parts[1]
        item.add_marker(pytest.mark.xdist_group(folder))


def write_project(folder, owners):
    folder.mkdir(parents=True)
    nouns = ("width", "height", "depth", "weight", "speed", "price")
    for owner in owners:
        members = (_MEMBERS.format(owner=owner, noun=n, Noun=n.title()) for n in nouns)
        name = owner.title()
        (folder / f"{name}.java").write_text(f"class {name} {{{''.join(members)}}}")
    return str(folder)


@pytest.fixture(scope="session", autouse=True)
def empty_model_store(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    owners = iter(map("".join, itertools.product(("bo", "ca", "du", "fi"), ("x", "rt", "ne"))))
    train, valid, test = (
        write_project(root / name, list(itertools.islice(owners, count)))
        for name, count in (("train", 8), ("valid", 2), ("test", 2))
    )
    out = root / "mined"
    assert hnet_train(["mine", train, "--valid", valid, "--test", test, "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def tiny_bundle(corpus, tmp_path_factory):
    root = tmp_path_factory.mktemp("tiny")
    assert hnet_train(["fit", str(corpus), "--out", str(root / "run"), "--preset", "tiny"]) == 0
    assert hnet_train(["export", str(root / "run" / LATEST), "--out", str(root / "bundle")]) == 0
    return root / "bundle"


@pytest.fixture(scope="session")
def summarizer():
    return Summarizer.load()


@pytest.fixture(scope="session")
def daring(summarizer):
    """Writes the model's guess, however unsure."""
    return Summarizer(summarizer.bundle, summarizer.backend, least_confidence=0)


@pytest.fixture
def held_model(tmp_path):
    """The command of a server whose inference thread is held up until `release` is called."""
    gate = tmp_path / "released"
    return SimpleNamespace(
        command=[sys.executable, "-c", _HELD_SERVER, str(gate)], release=gate.touch
    )
