"""Times training steps, with the making of batches: `python -m tools.benchmarks.training -h`."""

import argparse
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

import torch

from hierarchynet.config import MODEL_PRESETS
from hierarchynet.model.devices import choose_device
from hierarchynet.model.network import HierarchyNet
from hnet_train.corpus.store import Corpus
from hnet_train.loader import Position, stream
from hnet_train.run import Run
from hnet_train.settings import TRAIN_PRESETS
from hnet_train.team import Team
from hnet_train.trainer import Trainer
from hnet_train.vocabulary_training import learn_vocabulary

WARM_UP_STEPS = 12


def training_rate(corpus, preset, batch_size, workers, seconds):
    config, sources = MODEL_PRESETS[preset], Corpus(corpus).by_source("train")
    sizes = {"batch_size": batch_size, "batch_nodes": 128 * batch_size}
    training = replace(TRAIN_PRESETS[preset], **sizes, pool_batches=12)
    vocabulary, device = learn_vocabulary(sources, config), choose_device()
    run = Run.new(HierarchyNet(config, vocabulary), vocabulary, training, {})
    trainer = Trainer(run, Path(), Team(device))
    batches = stream(trainer.sampler, sources, Position(), trainer.team, workers)
    for batch, _ in islice(batches, WARM_UP_STEPS):
        trainer.take_step(batch)
    start, seen = time.monotonic(), run.progress.examples
    while time.monotonic() < start + seconds:
        trainer.take_step(next(batches)[0])
    rate = (run.progress.examples - seen) / (time.monotonic() - start)
    weights = sum(each.numel() for each in run.network.parameters())
    hardware = torch.cuda.get_device_name() if device.type == "cuda" else "the CPU"
    return f"{rate:,.0f} methods a second on {hardware}, with {weights / 1e6:.0f}M weights"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--preset", choices=MODEL_PRESETS, default="paper")
    parser.add_argument("--batch-size", type=int, default=128)
    parser.add_argument("--workers", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=10)
    print(training_rate(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
