"""`hnet-train deletion`: compares the readings of attention by the deletion test."""

import random
from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path

import numpy as np
from tqdm import tqdm

from hierarchynet.errors import HierarchyNetError
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.commands.arguments import add_model_and_split, positive
from hnet_train.corpus.store import Corpus
from hnet_train.deletion import LEAST_STATEMENTS, RANDOM, DeletionTest
from hnet_train.scoring.bootstrap import CONFIDENCE, Estimate, resampled_sums


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    add_model_and_split(parser)
    parser.add_argument("--limit", type=positive, default=500, help="methods to draw")


def run(arguments: Namespace) -> None:
    examples = Corpus(arguments.corpus).examples(arguments.split)
    random.Random(0).shuffle(examples)
    test = DeletionTest(Summarizer.load(arguments.model))
    results = islice(filter(None, map(test.drops, examples)), arguments.limit)
    rows = list(tqdm(results, total=arguments.limit, unit="method", disable=None))
    wanted = f"{arguments.split} methods with {LEAST_STATEMENTS} or more statements"
    if not rows:
        raise HierarchyNetError(f"{arguments.corpus} has no {wanted}")

    sums = resampled_sums(np.array([list(row.values()) for row in rows]))
    drops = dict(zip(rows[0], map(Estimate.of, sums.T / len(rows)), strict=True))
    print(f"{len(rows)} {wanted}: the mean fall in the summary's log-probability")
    print(f"{'deleting':<32}  nats  {CONFIDENCE:.0%} interval  x random")
    for name, drop in drops.items():
        ratio = drop.value / drops[RANDOM].value
        print(f"{name:<32} {drop.value:5.2f}  {drop.low:5.2f} {drop.high:6.2f}  {ratio:8.2f}")
