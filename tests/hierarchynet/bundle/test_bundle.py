import hashlib
import json
import os
import shutil

import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchynet import HierarchyNetError, Model
from hierarchynet.bundle.folder import DEFAULT_BUNDLE, VOCABULARY, WEIGHTS, Bundle
from hierarchynet.bundle.manifest import MANIFEST
from hierarchynet.syntax.members import parse_member
from hierarchynet.writing.summarizer import Summarizer
from tests.support import SHARED, STORED, needs_shared

SMALL = STORED / "bundle-4"
GETTER = "public int getDepth() { return depth + boxOffset; }"
ENCODER, DECODER = "encoder.onnx", "decoder.onnx"


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SMALL, tmp_path / "model")


def change_manifest(folder, table, key, value, original=SMALL):
    manifest = json.loads((original / MANIFEST).read_text())
    (manifest[table] if table else manifest)[key] = value
    (folder / MANIFEST).write_text(json.dumps(manifest))


def replace_with_its_checksum(folder, name, content):
    (folder / name).write_bytes(content)
    change_manifest(folder, "sha256", name, hashlib.sha256(content).hexdigest())


def test_the_shipped_bundle_is_small_and_holds_only_data():
    files = list(DEFAULT_BUNDLE.iterdir())
    assert sum(file.stat().st_size for file in files) <= 32_000_000
    assert {file.suffix for file in files} == {".json", ".onnx", ".safetensors"}
    assert not any(b"site-packages" in file.read_bytes() for file in files)


def test_the_graphs_for_cuda_have_no_operator_that_it_lacks():
    def operators(device):
        graphs = (
            onnx.load(path, load_external_data=False) for path in bundle.graphs(device).values()
        )
        return {node.op_type for model in graphs for node in model.graph.node}

    bundle = Bundle.open()
    assert set(bundle.files) == set(DEFAULT_BUNDLE.iterdir())
    assert operators("cpu") - operators("cuda") == {"Attention", "DynamicQuantizeMatMul"}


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


@pytest.mark.parametrize("name", [MANIFEST, VOCABULARY, WEIGHTS, ENCODER, DECODER])
def test_a_file_that_is_cut_short_missing_or_a_pipe_is_named(copy, name):
    os.truncate(copy / name, (copy / name).stat().st_size - 2)
    with pytest.raises(HierarchyNetError, match=f"{name} is (damaged|cut short)"):
        Bundle.open(copy)
    for spoil in (os.unlink, os.mkfifo):
        spoil(copy / name)
        with pytest.raises(HierarchyNetError, match=f"has no file {name}"):
            Bundle.open(copy)


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ('{"format_version": 99}', "newer release"),
        ('{"format_version": "2"}', "no valid format_version"),
        ('{"format_version": 2}', "no model table"),
        ("[]", "no valid format_version"),
        pytest.param("[" * 100_000, "not JSON", id="nested"),
    ],
)
def test_a_foreign_manifest_gives_a_message(copy, manifest, message):
    (copy / MANIFEST).write_text(manifest)
    with pytest.raises(HierarchyNetError, match=message):
        Bundle.open(copy)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("context", "false", "must be true or false"),
        ("width", 64.5, "must be a whole number"),
        ("heads", 0, "must be at least 1"),
        ("max_line_pieces", -1, "must be finite and not negative"),
        ("decoder_layers", 10**12, "must be at most"),
        ("max_nodes", 10**9, "must be at most"),
        ("experts", 4, "is not a setting"),
    ],
)
def test_a_setting_that_cannot_work_is_named(copy, key, value, message):
    change_manifest(copy, "model", key, value)
    with pytest.raises(HierarchyNetError, match=f"model.{key} {message}"):
        Bundle.open(copy)


@pytest.mark.parametrize(
    ("table", "key", "value", "message"),
    [
        ("model", "feature_version", 99, "version 99 of the features.*upgrade to use it"),
        ("model", "feature_version", 0, "model.feature_version must be a whole number from 1"),
        (None, "tasks", ["param"], "tasks must include summary"),
        (None, "tasks", ["summary", "detail"], "no prompt for the task 'detail'"),
        ("calibration", "least_confidence", 85, "least_confidence must be a number from 0 to 1"),
        ("calibration", "weights", {"luck": 1}, "weights.luck is not evidence"),
        ("calibration", "weights", {"constant": "1"}, "weights.constant must be a number"),
        ("graphs", "cpu", {"encoder": "../a.onnx", "decoder": DECODER}, "graphs.cpu must name"),
        ("tensors", "encoder_outputs", ["vertex_weights"], "lacks structure_share"),
        ("tensors", "encoder_inputs", ["colours"], "has colours, which this release cannot feed"),
        ("tensors", "encoder_inputs", ["pieces"], "does not have the tensors that its manifest"),
    ],
)
def test_what_a_bundle_depends_on_is_checked(copy, table, key, value, message):
    change_manifest(copy, table, key, value)
    with pytest.raises(HierarchyNetError, match=message):
        Model(copy)


@pytest.mark.parametrize(("least", "confidence"), [(0.4, 0.5), (0.6, None)])
def test_a_bundle_is_judged_by_its_own_weights_and_floor(copy, least, confidence):
    even_odds = {"least_confidence": least, "weights": {"constant": 0}}
    change_manifest(copy, None, "calibration", even_odds)
    assert Model(copy).summarize("int getDepth() { return depth; }").confidence == confidence


@pytest.mark.parametrize("tasks", [["summary"], ["summary", "return"]])
def test_a_bundle_is_asked_only_for_its_own_tasks(copy, tasks):
    change_manifest(copy, None, "tasks", tasks)
    loaded = Summarizer.load(copy)
    daring = Summarizer(loaded.bundle, loaded.backend, least_confidence=0)
    _, of_the_result = daring.describe(parse_member(GETTER)).confidences
    assert (of_the_result is not None) == ("return" in tasks)


@pytest.mark.parametrize("name", ["bundle-1", "bundle-4"])
def test_any_value_in_a_manifest_opens_or_gives_a_message(tmp_path, name):
    copy = shutil.copytree(STORED / name, tmp_path / "model")
    manifest = json.loads((copy / MANIFEST).read_text())
    places = [(None, key) for key in manifest]
    tables = (table for table, value in manifest.items() if isinstance(value, dict))
    places += [(table, key) for table in tables for key in manifest[table]]
    values = st.sampled_from([None, True, "", "1", [], {}, 10**400]) | st.integers() | st.floats()

    @given(st.sampled_from(places), values)
    def check(place, value):
        change_manifest(copy, *place, value, STORED / name)
        try:
            config = Bundle.open(copy).config
        except HierarchyNetError as error:
            assert str(copy) in str(error)
        else:
            assert type(config.width) is int and type(config.context) is bool

    check()


@pytest.mark.parametrize("name", [VOCABULARY, ENCODER])
def test_another_programs_file_is_named_though_its_checksum_fits(copy, name):
    replace_with_its_checksum(copy, name, b'{"tokenizers": [{}]}')
    with pytest.raises(HierarchyNetError, match=name):
        Model(copy)


@pytest.mark.parametrize("location", ["../outside", "{}/outside", "link"])
def test_a_graph_cannot_read_outside_its_folder(copy, tmp_path, location):
    (copy / "link").symlink_to(shutil.copyfile(copy / WEIGHTS, tmp_path / "outside"))
    graph = onnx.load(copy / ENCODER, load_external_data=False)
    for entry in (entry for tensor in graph.graph.initializer for entry in tensor.external_data):
        if entry.key == "location":
            entry.value = location.format(tmp_path)
    replace_with_its_checksum(copy, ENCODER, graph.SerializeToString())
    with pytest.raises(HierarchyNetError, match="External data path"):
        Model(copy)


def test_a_folders_name_may_have_spaces_and_accents_but_must_be_text(copy):
    accented = copy.rename(copy.with_name("mon modèle"))
    assert Model(accented).summarize("int size() { return size; }").name == "size"
    with pytest.raises(HierarchyNetError, match="not UTF-8"):
        Model(accented.rename(copy.with_name("mod\udce8le")))
