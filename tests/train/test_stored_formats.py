"""Files that earlier releases wrote, from the made-up projects of conftest.py, still open."""

import shutil

import pytest

from hierarchynet.runtime.bundle import Bundle
from hierarchynet.runtime.summarizer import Summarizer
from hnet_train.cli import main
from hnet_train.corpus.store import Corpus
from hnet_train.run import LATEST, Run
from tests.support import ROOT, first_member

STORED = ROOT / "tests" / "stored"
GETTER = first_member("class Box { public int getDepth() { return depth + boxOffset; } }")


def test_a_corpus_of_format_1_is_read_whole():
    examples = Corpus(STORED / "corpus-1").examples("train")
    assert len(examples) == 48
    assert examples[0].tags == {"@return": "the current width"}


def test_a_checkpoint_of_format_1_resumes_with_its_optimizer(tmp_path):
    folder = shutil.copytree(STORED / "checkpoint-1", tmp_path / "run")
    assert main(["fit", str(STORED / "corpus-1"), "--out", str(folder), "--steps", "6"]) == 0
    assert Run.load(folder / LATEST).state["output.bias/step"] == 6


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
def test_a_bundle_of_format_2_writes_and_explains(backend):
    summarizer = Summarizer.load(STORED / "bundle-2", backend, "cpu")
    assert summarizer.describe(GETTER).summary.startswith("Returns the ")
    assert summarizer.explain(GETTER).words[0].text == "Returns"


@pytest.mark.parametrize("name", ["bundle-1", "bundle-2"])
def test_an_older_bundle_is_stored_whole_and_has_one_pair_of_graphs(name):
    bundle = Bundle.open(STORED / name)
    assert set(bundle.files) == set(bundle.folder.iterdir())
    assert bundle.graphs("cuda") == bundle.graphs("cpu")
