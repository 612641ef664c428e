import json
import shutil
from pathlib import Path

import pytest

from hierarchynet.bundle.folder import DEFAULT_BUNDLE, WEIGHTS
from hierarchynet.bundle.manifest import MANIFEST
from hnet_server.model_store import store
from tools.paths import EXAMPLE


@pytest.fixture
def bundle(hnet):
    return shutil.copytree(DEFAULT_BUNDLE, Path("ours"))


def listed(hnet):
    return [line[0].strip() + line[2:].split()[0] for line in hnet("models")[1].splitlines()]


def test_add_select_use_and_remove(hnet, bundle, tmp_path):
    assert listed(hnet) == ["*shipped"]
    assert not store().exists()
    assert hnet("models", "add", bundle)[0] == hnet("models", "select", "ours")[0] == 0
    assert store().is_relative_to(tmp_path)
    assert listed(hnet) == ["shipped", "*ours"]

    (store() / "ours" / WEIGHTS).write_bytes(b"")
    status, _, errors = hnet("doc", EXAMPLE)
    assert (status, errors) == (
        2,
        f"hnet: {store() / 'ours' / WEIGHTS} is damaged: its checksum differs\n",
    )
    assert "broken" in hnet("models", "list")[1]
    assert hnet("doc", EXAMPLE, "--model", "shipped")[0] == 0
    assert hnet("doc", EXAMPLE, "--model", "./ours")[0] == 0

    assert hnet("models", "remove", "ours")[0] == 0
    assert (listed(hnet), list(store().iterdir())) == (["*shipped"], [])
    assert (bundle / WEIGHTS).exists()


def test_a_bundle_that_does_not_run_is_not_added(hnet, bundle):
    manifest = json.loads((bundle / MANIFEST).read_text())
    manifest["model"]["decoder_layers"] += 1
    (bundle / MANIFEST).write_text(json.dumps(manifest))
    status, _, errors = hnet("models", "add", bundle)
    assert (status, errors.count("\n")) == (2, 1)
    assert "does not run" in errors
    assert listed(hnet) == ["*shipped"]


def test_a_name_cannot_leave_the_store_or_take_anothers_place(hnet, bundle):
    assert hnet("models", "add", bundle)[0] == 0
    (outside := store().parent / "outside").mkdir()
    for name in ("../outside", str(outside), "..", ".", "", "ours/", "ours/..", "shipped"):
        assert hnet("models", "remove", name)[0] == 2
        assert hnet("models", "add", bundle, "--name", name)[0] == 2
        assert hnet("models", "select", name)[0] == (0 if name == "shipped" else 2)
    assert "already a model" in hnet("models", "add", bundle)[2]
    assert list(outside.iterdir()) == []
    assert listed(hnet) == ["*shipped", "ours"]


def test_removing_a_link_leaves_its_target(hnet, bundle):
    store().mkdir(parents=True)
    (store() / "linked").symlink_to(bundle.absolute())
    assert hnet("models", "remove", "linked")[0] == 0
    assert (list(store().iterdir()), (bundle / WEIGHTS).exists()) == ([], True)


def test_a_selected_model_that_has_gone_is_named(hnet, bundle):
    hnet("models", "add", bundle)
    hnet("models", "select", "ours")
    shutil.rmtree(store() / "ours")
    assert "ours  is selected but missing" in hnet("models")[1]
    assert "there is no model named 'ours'" in hnet("doc", EXAMPLE)[2]
