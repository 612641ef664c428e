import json
import lzma
from random import Random

import pytest
import torch

from hierarchynet.bundle.folder import Bundle
from hierarchynet.inference.torch_backend import TorchBackend, load_network
from hierarchynet.writing.proposals import JUDGING
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.corpus.store import Corpus
from hnet_train.run import LATEST, Run
from hnet_train.settings import TrainConfig
from tests.repositories import git, repository
from tools.choice.labels import WORTH, read_labels
from tools.judge.__main__ import main, prefers_both
from tools.judge.flips import composed, flip
from tools.judge.lessons import Teacher, overlap
from tools.judge.methods import LABELS, SUMMARIES, Method, gather, read_methods
from tools.judge.training import judging_run, losses

CODE = "void reset() { if (isWide()) { depth = 1; } }"
METHOD = Method(None, "Box", CODE, "Sets the depth to 1 if it is wide.")


def flipped(method):
    return flip(method, method.member(), composed(method.member()), Random(0))


@pytest.mark.parametrize(
    ("test", "negated"),
    [("isWide()", "!isWide()"), ("!isWide()", "isWide()"), ("width == 0", "width != 0")],
)
def test_a_flip_negates_one_test_and_its_sentence(test, negated):
    method = METHOD._replace(code=CODE.replace("isWide()", test))
    pair = flipped(method)
    assert pair.flipped.code == CODE.replace("isWide()", negated)
    assert pair.of_original not in composed(pair.flipped.member())
    assert pair.of_flipped not in composed(method.member())


def test_an_argument_check_is_not_flipped():
    code = "void check(int n) { if (n < 0) throw new IllegalArgumentException(); }"
    assert flipped(METHOD._replace(code=code)) is None


def test_a_candidate_that_says_more_of_the_summary_overlaps_it_more():
    texts = "sets the depth to 1, if wide", "sets the depth", "resets this box"
    most, some, none = (overlap(text, METHOD.summary) for text in texts)
    assert most > some > none == 0


def test_only_a_change_to_the_old_tasks_counts_as_drift(tiny_bundle, corpus):
    summarizer = Summarizer.load(tiny_bundle)
    run = judging_run(summarizer.bundle, TrainConfig())
    teacher = Teacher(summarizer, run.vocabulary, Random(0))
    lessons = list(teacher.replayed(Corpus(corpus).examples("train")[0]))
    network, untuned = run.network.eval(), load_network(summarizer.bundle).eval()
    assert losses(network, untuned, lessons)["drift"].item() == pytest.approx(0, abs=1e-4)
    with torch.no_grad():
        network.output.bias[lessons[0].sample.pieces[0, 1]] -= 9
    assert losses(network, untuned, lessons)["drift"].item() > 1e-3


def test_tuning_teaches_the_judge_a_flipped_pair(tiny_bundle, corpus, tmp_path):
    clone = repository(tmp_path / "clones" / "boxes", {"Box.java": f"class Box {{\n{CODE}\n}}"})
    commit = git(clone, "rev-parse", "HEAD").decode().strip()
    row = {"repo": "our/boxes", "commit": commit, "path": "Box.java", "line": 2}
    summaries, methods = tmp_path / "summaries.xz", tmp_path / "methods.xz"
    summaries.write_bytes(lzma.compress(json.dumps(row | {"summary": METHOD.summary}).encode()))
    gather(clone.parent, methods, summaries)
    assert [each[1:] for each in read_methods(methods)] == [METHOD[1:]]

    options = "--model", tiny_bundle, "--steps", 120, "--replays", 1, "--pairs", 1
    main(list(map(str, ("train", methods, corpus, tmp_path / "run", *options, "--rate", 3e-3))))
    run = Run.load(tmp_path / "run" / LATEST)
    assert JUDGING in run.tasks and "throws" not in run.tasks
    assert run.provenance["judge"]["summarized"][0]["commit"] == commit
    assert run.provenance["sources"] == Bundle.open(tiny_bundle).provenance["sources"]
    tuned = Summarizer(run.profile, TorchBackend(run.network.eval(), torch.device("cpu")))
    assert prefers_both(tuned, METHOD.member(), flipped(METHOD))


def test_the_judge_learns_from_training_projects_only():
    sources = Bundle.open().provenance["sources"]
    allowed = {(each["name"], each["commit"]) for each in sources if each["split"] == "train"}
    rows = map(json.loads, lzma.decompress(SUMMARIES.read_bytes()).splitlines())
    places = {(row["repo"], row["commit"], row["path"], row["line"]) for row in rows}
    assert places and {place[:2] for place in places} <= allowed
    labels = read_labels(LABELS)
    assert labels and labels.keys() <= places
    assert {letter for each in labels.values() for letter in each.values()} <= set(WORTH)
