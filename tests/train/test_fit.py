import json
import math
import re
import shutil
import signal
from dataclasses import replace

import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from hierarchynet.bundle.folder import Bundle
from hierarchynet.inference.torch_backend import load_network
from hierarchynet.model.network import HierarchyNet
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.cli import main
from hnet_train.corpus.mapped import map_sources
from hnet_train.corpus.store import Corpus
from hnet_train.curves import CURVES, Curves
from hnet_train.loader import Position, stream
from hnet_train.recipe import Recipe
from hnet_train.run import LATEST, Run
from hnet_train.team import Team
from hnet_train.trainer import Trainer
from hnet_train.vocabulary_training import learn_vocabulary
from tests.support import first_member


def fit(corpus, folder, *options):
    assert main(["fit", str(corpus), "--out", str(folder), *options]) == 0
    return Run.load(folder / LATEST)


def test_an_interrupted_run_resumes_exactly(corpus, tmp_path, monkeypatch):
    short_epochs = "training = {source_cap = 24, validate_every = 4, scored_examples = 0}"
    options = ["--preset", "tiny", "--steps", "14", "--set", short_epochs]
    started = fit(corpus, tmp_path / "whole", *options, "--minutes", "0")
    assert started.progress.step == 0
    broken, take_step = shutil.copytree(tmp_path / "whole", tmp_path / "broken"), Trainer.take_step

    def interrupted(trainer, batch):
        if trainer.run.progress.step == 5:
            signal.raise_signal(signal.SIGINT)
        return take_step(trainer, batch)

    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "take_step", interrupted)
        assert fit(corpus, broken).progress.step == 6

    whole, resumed = (fit(corpus, tmp_path / name) for name in ("whole", "broken"))
    assert resumed.progress.validation_losses == whole.progress.validation_losses
    assert resumed.progress.position[0] > 1  # it crossed epochs
    torch.testing.assert_close(
        resumed.network.state_dict(), whole.network.state_dict(), atol=0, rtol=0
    )


def test_the_same_command_starts_the_same_run(corpus, tmp_path):
    runs = (fit(corpus, tmp_path / name, "--preset", "tiny", "--steps", "2") for name in "abc")
    assert (
        len({(run.vocabulary.to_json(), *run.progress.validation_losses[0]) for run in runs}) == 1
    )


def test_training_stops_when_validation_stops_improving(corpus, tmp_path):
    state = fit(corpus, tmp_path, "--preset", "tiny", "--minutes", "0")
    state.training = replace(state.training, learning_rate=0.0, validate_every=2, patience=3)
    state.save(tmp_path / LATEST, with_state=True)
    assert fit(corpus, tmp_path).progress.step == 8


def test_a_tiny_model_learns_its_corpus(tiny_bundle):
    getter = first_member("class Box { public int getDepth() { return depth + boxOffset; } }")
    description = Summarizer.load(tiny_bundle).describe(getter)
    assert description.summary.startswith("Returns the depth of this")
    assert [text for _, text in description.tags] == ["the current depth"]


def test_training_goes_on_from_the_shipped_model(corpus, tmp_path):
    brief = "training = {steps = 2, batch_size = 4, validation_examples = 2}"
    state = fit(corpus, tmp_path, "--init", "default", "--set", brief)
    shipped = Bundle.open()
    before, after = (n.output.weight for n in (load_network(shipped), state.network))
    assert 0 < (after - before).abs().max() < 1e-3
    assert state.provenance["started_from"] == shipped.provenance


def test_a_finished_run_removes_only_what_it_unpacked(corpus, tmp_path):
    fit(corpus, tmp_path, "--preset", "tiny", "--steps", "1")
    assert not (tmp_path / "unpacked-corpus").exists()
    own = shutil.copytree(corpus, tmp_path / "unpacked-corpus")
    fit(own, tmp_path, "--steps", "2")
    assert {path.name for path in own.iterdir()} == {path.name for path in corpus.iterdir()}


def test_a_run_refuses_another_corpus(corpus, tmp_path, capsys):
    fit(corpus, tmp_path / "run", "--preset", "tiny", "--minutes", "0")
    other = shutil.copytree(corpus, tmp_path / "other")
    manifest = json.loads((other / "corpus.json").read_text())
    del manifest["sources"][0]
    (other / "corpus.json").write_text(json.dumps(manifest))
    assert main(["fit", str(other), "--out", str(tmp_path / "run")]) == 2
    assert "another corpus" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "message"),
    [("fit", "not a mined corpus"), ("export", "cannot read the checkpoint")],
)
def test_a_wrong_folder_gives_a_message(tmp_path, capsys, command, message):
    assert main([command, str(tmp_path), "--out", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err


def test_the_curves_hold_every_step_and_each_validation(corpus, tmp_path, capsys):
    for steps in ("3", "5"):
        fit(corpus, tmp_path, "--preset", "tiny", "--steps", steps)
    curves = EventAccumulator(str(tmp_path / CURVES)).Reload()
    assert [point.step for point in curves.Scalars("train/loss")] == [1, 2, 3, 4, 5]
    assert [point.step for point in curves.Scalars("valid/bleu_cn")] == [3, 5]
    assert re.search(r"step 5: valid loss .* \d+ methods/s, 00:00 left", capsys.readouterr().out)


def test_the_curves_forget_the_steps_that_a_kill_lost(tmp_path):
    for first, loss in ((1, 9.0), (3, 5.0)):
        curves = Curves(tmp_path, first)
        for step in range(first, 5):
            curves.add(step, {"loss": loss})
    points = EventAccumulator(str(tmp_path / CURVES)).Reload().Scalars("loss")
    assert [point.value for point in points] == [9, 9, 5, 5]


def test_a_schedule_in_minutes_ends_by_the_clock(corpus, tmp_path):
    timed = ["--set", "training.minutes=0.02", "--steps", "1000000"]
    state = fit(corpus, tmp_path, "--preset", "tiny", *timed)
    assert state.is_finished
    assert state.progress.validation_losses[-1][0] == state.progress.step < 1000


def test_the_paper_preset_takes_a_step(corpus):
    sources, recipe = Corpus(corpus).by_source("train"), Recipe.load("paper")
    vocabulary = learn_vocabulary(sources, recipe.model())
    run = Run.new(HierarchyNet(recipe.model(), vocabulary), vocabulary, recipe.training(), {})
    trainer, before = (
        Trainer(run, corpus, Team(torch.device("cpu"))),
        run.network.output.bias.clone(),
    )
    batch, _ = next(stream(trainer.sampler, [sources[0][:2]], Position(), trainer.team))
    assert trainer.take_step(batch) == pytest.approx(math.log(len(vocabulary.target)), rel=0.2)
    assert not torch.equal(before, run.network.output.bias)


def test_a_mapped_corpus_reads_as_the_stored_one(corpus, tmp_path):
    stored = Corpus(corpus)
    for _ in ("unpacked", "found unpacked"):
        (mapped,) = map_sources(stored, "train", tmp_path)
        assert [replace(e, notes=tuple(e.notes)) for e in mapped] == stored.examples("train")
