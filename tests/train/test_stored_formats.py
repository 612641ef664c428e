"""Files that each release wrote, from the made-up projects of conftest.py, still open."""

import json
import shutil
from dataclasses import replace

import pytest

from hierarchynet.bundle.folder import Bundle
from hierarchynet.bundle.manifest import FORMAT_VERSION, MANIFEST
from hierarchynet.errors import HierarchyNetError
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.cli import main
from hnet_train.corpus.store import Corpus
from hnet_train.run import FORMAT_VERSION as CHECKPOINT_FORMAT
from hnet_train.run import LATEST, Run
from tests.support import STORED, first_member

TASKS = ("summary", "param", "return", "throws")
GETTER = first_member("class Box { public int getDepth() { return depth + boxOffset; } }")


def test_a_corpus_of_format_1_is_read_whole():
    examples = Corpus(STORED / "corpus-1").examples("train")
    assert len(examples) == 48
    assert examples[0].tags == {"@return": "the current width"}


def test_a_corpus_of_format_2_has_overrides_and_other_declarations():
    corpus = Corpus(STORED / "corpus-2")
    assert [each.overrides for each in corpus.examples("train")] == [True, False]
    shape, box, *members = corpus.described(corpus.sources[0])
    assert box.supertypes == [shape.name]
    assert [each.name for each in members] == ["width", "SIDES", "OPEN"]


@pytest.mark.parametrize("version", range(1, CHECKPOINT_FORMAT + 1))
def test_a_checkpoint_resumes_with_its_optimizer(tmp_path, version):
    folder = shutil.copytree(STORED / f"checkpoint-{version}", tmp_path / "run")
    assert main(["fit", str(STORED / "corpus-1"), "--out", str(folder), "--steps", "9"]) == 0
    run = Run.load(folder / LATEST)
    assert run.state["output.bias/step"] == 9
    assert (run.network.config.feature_version, run.tasks) == (1, TASKS)
    assert run.calibration == Bundle.open(STORED / "bundle-4").calibration


def test_a_bundle_of_format_1_writes_and_ranks_and_export_adds_the_words(tmp_path):
    assert main(["export", str(STORED / "bundle-1"), "--out", str(tmp_path / "new")]) == 0
    old, new = (Summarizer.load(folder) for folder in (STORED / "bundle-1", tmp_path / "new"))
    written, again = old.describe(GETTER), new.describe(GETTER)
    assert (written.summary, written.tags) == (again.summary, again.tags)
    assert written.confidences == pytest.approx(again.confidences, abs=0.01)
    assert written.summary.startswith("Returns the ")
    before, after = old.explain(GETTER), new.explain(GETTER)
    assert len({subtree.share for subtree in before.subtrees}) == 2
    assert before.words == []
    assert [word.text for word in after.words] == after.summary.rstrip(".").split()


@pytest.mark.parametrize("backend", ["onnx", "torch"])
@pytest.mark.parametrize("version", range(2, FORMAT_VERSION + 1))
def test_a_later_bundle_writes_and_explains(version, backend):
    summarizer = Summarizer.load(STORED / f"bundle-{version}", backend, "cpu")
    assert summarizer.describe(GETTER).summary.startswith("Returns the ")
    assert summarizer.explain(GETTER).words[0].text == "Returns"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_bundle_is_stored_whole_and_is_upgraded_to_what_export_writes(version):
    bundle, exported = (Bundle.open(STORED / f"bundle-{each}") for each in (version, 4))
    assert json.loads((bundle.folder / MANIFEST).read_bytes())["format_version"] == version
    assert set(bundle.files) == set(bundle.folder.iterdir())
    assert (bundle.graphs("cuda") == bundle.graphs("cpu")) == (version < 3)
    assert (bundle.tensors == exported.tensors) == (version > 1)
    assert (bundle.config, bundle.tasks) == (exported.config, TASKS)
    assert bundle.calibration == exported.calibration


def test_a_bundles_tasks_and_calibration_pass_through_a_run_and_export(tmp_path):
    start = shutil.copytree(STORED / "bundle-4", tmp_path / "start")
    own = {
        "tasks": ["summary", "return"],
        "calibration": {
            "least_confidence": 0.25,
            "weights": {"constant": 1.5},
            "choice": {"coverage": 2},
        },
    }
    (start / MANIFEST).write_text(json.dumps(json.loads((start / MANIFEST).read_bytes()) | own))
    run, end = tmp_path / "run", tmp_path / "end"
    fit = ["fit", str(STORED / "corpus-1"), "--out", str(run), "--preset", "tiny", "--steps", "1"]
    assert main([*fit, "--init", str(start)]) == 0
    assert main(["export", str(run), "--out", str(end)]) == 0
    assert own.items() <= json.loads((end / MANIFEST).read_bytes()).items()


def test_a_checkpoint_of_newer_features_asks_for_an_upgrade(tmp_path):
    run = Run.load(STORED / "checkpoint-3" / LATEST)
    run.network.config = replace(run.network.config, feature_version=99)
    run.save(tmp_path / LATEST, with_state=False)
    with pytest.raises(HierarchyNetError, match=r"version 99 of the features.*upgrade"):
        Run.load(tmp_path / LATEST)
