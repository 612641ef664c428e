"""`hnet-train fit`."""

import gc
import math
import os
import sys
import time
from argparse import Namespace
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch

from hierarchynet.config import MODEL_PRESETS
from hierarchynet.errors import HierarchyNetError
from hierarchynet.model.devices import choose_device
from hierarchynet.model.network import HierarchyNet
from hierarchynet.runtime.bundle import Bundle
from hierarchynet.runtime.torch_backend import load_network
from hnet_train.corpus.store import Corpus, Example
from hnet_train.run import LATEST, Run
from hnet_train.settings import TRAIN_PRESETS
from hnet_train.trainer import Trainer
from hnet_train.vocabulary_training import learn_vocabulary
from hnet_train.warm_start import warm_start

_OVERRIDES = ("steps", "batch_size", "learning_rate", "seed")


def run(arguments: Namespace) -> None:
    minutes = math.inf if arguments.minutes is None else arguments.minutes
    deadline = time.monotonic() + 60 * minutes
    device = choose_device(arguments.device)
    corpus = Corpus(arguments.corpus)
    gc.disable()  # millions of objects with no cycles, which no collection need ever visit
    sources = corpus.by_source("train")
    gc.freeze()
    gc.enable()
    if not any(sources):
        raise HierarchyNetError(f"{arguments.corpus} has no training examples")
    records = [asdict(source) for source in corpus.sources]
    folder: Path = arguments.out
    if (folder / LATEST).exists():
        state = Run.load(folder / LATEST)
        if state.provenance["sources"] != records:
            raise HierarchyNetError(
                f"{folder} was trained on another corpus: export it and pass the bundle to --init"
            )
        print(f"resuming {folder} at step {state.progress.step}")
    else:
        state = _new_run(arguments, sources, {"sources": records})
        folder.mkdir(parents=True, exist_ok=True)
    given = {name: getattr(arguments, name) for name in _OVERRIDES}
    state.training = replace(state.training, **{k: v for k, v in given.items() if v is not None})

    trainer = Trainer(state, folder, device)
    workers = _spare_cores(device) if arguments.workers is None else arguments.workers
    trainer.fit(sources, corpus.examples("valid"), deadline, workers)
    outcome = "finished" if trainer.is_finished else "paused; the same command resumes it"
    print(f"step {state.progress.step} of {state.training.steps}: {outcome}")


def _spare_cores(device: torch.device) -> int:
    """Batches are made in forked processes, where the cores are not busy training."""
    if device.type == "cuda" and sys.platform == "linux":
        return len(os.sched_getaffinity(0)) - 1
    return 0


def _new_run(arguments: Namespace, sources: list[list[Example]], provenance: dict[str, Any]) -> Run:
    training = TRAIN_PRESETS[arguments.preset]
    torch.manual_seed(arguments.seed or training.seed)
    if arguments.init:
        bundle = Bundle.open(None if arguments.init == "default" else Path(arguments.init))
        provenance["started_from"] = bundle.provenance
        return Run(load_network(bundle), bundle.vocabulary, training, provenance)
    config = MODEL_PRESETS[arguments.preset]
    vocabulary = learn_vocabulary(sources, config)
    network = HierarchyNet(config, vocabulary)
    if arguments.warm_start:
        warm_start(network, vocabulary, arguments.warm_start)
        provenance["warm_start"] = "/".join(Path(arguments.warm_start).parts[-2:])
    return Run(network, vocabulary, training, provenance)
