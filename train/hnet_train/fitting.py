"""Starts or resumes a run in its folder, and trains it on a corpus."""

import math
import os
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from hierarchynet.atomic_files import remove_partials
from hierarchynet.bundle.folder import Bundle
from hierarchynet.config import ModelConfig
from hierarchynet.errors import HierarchyNetError
from hierarchynet.inference.torch_backend import load_network
from hierarchynet.model.network import HierarchyNet
from hierarchynet.processes import usable_cores
from hnet_train.corpus.mapped import map_sources, remove_unpacked
from hnet_train.corpus.store import Corpus, Example
from hnet_train.recipe import Recipe
from hnet_train.run import LATEST, Run
from hnet_train.staging import claimed
from hnet_train.team import Team
from hnet_train.trainer import Trainer
from hnet_train.vocabulary_training import learn_vocabulary
from hnet_train.warm_start import Pretrained

_UNPACKED = "unpacked-corpus"
_CHANGEABLE = {"dropout", "max_nodes"}  # in a network that has its weights


@dataclass(frozen=True)
class Start:
    """How a new run begins: from a bundle, from a BERT encoder, or from nothing."""

    recipe: Recipe
    bundle: Path | None = None
    encoder: str | None = None


def fit(
    corpus_folder: Path,
    folder: Path,
    start: Start,
    team: Team,
    minutes: float = math.inf,
    workers: int | None = None,
) -> Run:
    """Returns the run once it is finished, interrupted, or `minutes` have passed."""
    deadline = time.monotonic() + 60 * minutes
    corpus = Corpus(corpus_folder)
    if not any(source.examples for source in corpus.sources if source.split == "train"):
        raise HierarchyNetError(f"{corpus_folder} has no training examples")
    records = [source.as_trained_on for source in corpus.sources]
    unpacked = folder / _UNPACKED
    with ExitStack() as stack:
        if team.leads:
            stack.enter_context(claimed(folder))
            remove_partials(folder)
            remove_partials(unpacked)
        run = _resumed(folder, start.recipe, records, team)
        sources = map_sources(corpus, "train", unpacked)
        run = run or _new_run(start, sources, {"sources": records})
        workers = _spare_cores(team) if workers is None else workers
        held_out = map_sources(corpus, "valid", unpacked)
        Trainer(run, folder, team).fit(sources, held_out, deadline, workers)
        if run.is_finished:
            remove_unpacked(unpacked)
    return run


def _resumed(folder: Path, recipe: Recipe, records: object, team: Team) -> Run | None:
    exists = (folder / LATEST).exists()
    if exists != team.from_leader(exists):
        raise HierarchyNetError(f"every machine needs the same {folder / LATEST}")
    if not exists:
        return None
    run = Run.load(folder / LATEST)
    if run.provenance["sources"] != records:
        raise HierarchyNetError(
            f"{folder} was trained on another corpus: export it and pass the bundle to --init"
        )
    _refuse_changes(run.network.config, recipe, set(), str(folder))
    run.training = recipe.training(run.training)
    team.say(f"resuming {folder} at step {run.progress.step}")
    return run


def _new_run(start: Start, sources: Sequence[Sequence[Example]], provenance: dict[str, Any]) -> Run:
    training = start.recipe.training()
    torch.manual_seed(training.seed)
    if start.bundle:
        bundle = Bundle.open(start.bundle)
        _refuse_changes(bundle.config, start.recipe, _CHANGEABLE, str(start.bundle))
        network = HierarchyNet(start.recipe.model(bundle.config), bundle.vocabulary)
        network.load_state_dict(load_network(bundle).state_dict())
        provenance["started_from"] = bundle.provenance
        return Run(
            network, bundle.vocabulary, training, provenance, bundle.tasks, bundle.calibration
        )
    config = start.recipe.model()
    encoder = Pretrained.open(start.encoder, config) if start.encoder else None
    vocabulary = learn_vocabulary(sources, config)
    network = HierarchyNet(config, vocabulary)
    if encoder:
        encoder.copy_into(network, vocabulary)
        provenance["warm_start"] = encoder.name
    return Run.new(network, vocabulary, training, provenance)


def _refuse_changes(config: ModelConfig, recipe: Recipe, allowed: set[str], origin: str) -> None:
    for name, wanted in asdict(recipe.model(config)).items():
        if name not in allowed and wanted != (value := getattr(config, name)):
            raise HierarchyNetError(f"model.{name} is {value} in {origin}, and cannot change")


def _spare_cores(team: Team) -> int:
    """Batches are made in forked processes, where the cores are not busy training."""
    if team.device.type == "cuda" and sys.platform == "linux":
        sharers = int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        return max(usable_cores() // sharers - 1, 0)
    return 0
