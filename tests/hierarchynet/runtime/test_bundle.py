import json
import shutil

import pytest

from hierarchynet.errors import HierarchyNetError
from hierarchynet.runtime.bundle import DEFAULT_BUNDLE, MANIFEST, WEIGHTS, Bundle
from tests.support import SHARED, needs_shared


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(DEFAULT_BUNDLE, tmp_path / "model")


def test_the_shipped_bundle_is_small_and_holds_only_data():
    files = list(DEFAULT_BUNDLE.iterdir())
    assert sum(file.stat().st_size for file in files) <= 32_000_000
    assert {file.suffix for file in files} == {".json", ".onnx", ".safetensors"}
    assert not any(b"site-packages" in file.read_bytes() for file in files)


def test_the_shipped_model_names_its_permissive_sources():
    sources = Bundle.open().provenance["sources"]
    assert {source["licence"] for source in sources} <= {"Apache-2.0", "MIT", "BSD"}
    assert {len(source["commit"]) for source in sources} == {40}


@needs_shared
def test_the_shipped_model_keeps_to_the_project_splits():
    splits = {source["name"]: source["split"] for source in Bundle.open().provenance["sources"]}
    rows = (
        line.split("\t") for line in (SHARED / "data/projects.tsv").read_text().splitlines()[1:]
    )
    assert {name: split for split, name, _ in rows}.items() <= splits.items()
    sample = (SHARED / "data/codexglue-java/test.jsonl").read_text().splitlines()
    held_out = {json.loads(row)["repo"].split("/")[1].lower() for row in sample}
    assert not held_out & {name.split("/")[1].lower() for name in splits}


def test_a_truncated_file_is_named(copy):
    (copy / WEIGHTS).write_bytes((copy / WEIGHTS).read_bytes()[:-1])
    with pytest.raises(HierarchyNetError, match=r"weights\.safetensors is damaged"):
        Bundle.open(copy)


@pytest.mark.parametrize(
    ("manifest", "message"),
    [('{"format_version": 99}', "newer release"), ("[", "not a model"), ("{}", "not a model")],
)
def test_a_foreign_manifest_gives_a_message(copy, manifest, message):
    (copy / MANIFEST).write_text(manifest)
    with pytest.raises(HierarchyNetError, match=message):
        Bundle.open(copy)
