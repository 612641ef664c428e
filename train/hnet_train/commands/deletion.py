"""`hnet-train deletion`: compares the readings of attention by the deletion test."""

import random
from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path

import numpy as np
from tqdm import tqdm

from hierarchynet.errors import HierarchyNetError
from hierarchynet.runtime.summarizer import Summarizer
from hnet_train.commands.arguments import add_model_and_split, positive
from hnet_train.corpus.store import Corpus
from hnet_train.deletion import LEAST_STATEMENTS, RANDOM, DeletionTest

_RESAMPLES = 2000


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

    drops = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    resampled = np.random.default_rng(0).integers(len(rows), size=(_RESAMPLES, len(rows)))
    print(f"{len(rows)} {wanted}: the mean fall in the summary's log-probability")
    print(f"{'deleting':<32}  nats  95% interval  x random")
    for name, values in drops.items():
        low, high = np.percentile(values[resampled].mean(1), (2.5, 97.5))
        ratio = values.mean() / drops[RANDOM].mean()
        print(f"{name:<32} {values.mean():5.2f}  {low:5.2f} {high:6.2f}  {ratio:8.2f}")
