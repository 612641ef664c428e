"""`hnet-train eval`: scores the summaries that users get, beside the baselines."""

import random
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path

from tqdm import tqdm

from hierarchynet.errors import HierarchyNetError
from hierarchynet.java.members import parse_member
from hierarchynet.runtime.summarizer import Summarizer
from hnet_train.baselines import name_template, nearest_neighbour
from hnet_train.commands.arguments import add_model_and_split, positive
from hnet_train.corpus.store import Corpus
from hnet_train.metrics import bleu_cn


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    add_model_and_split(parser)
    parser.add_argument(
        "--comments",
        choices=("none", "half"),
        default="none",
        help="how many of each file's other comments the model may see",
    )
    parser.add_argument("--limit", type=positive, help="score a random sample of this size")
    parser.add_argument("--backend", choices=("onnx", "torch"), default="onnx")


def run(arguments: Namespace) -> None:
    examples = Corpus(arguments.corpus).examples(arguments.split)
    rng = random.Random(0)
    if arguments.limit:
        examples = rng.sample(examples, min(arguments.limit, len(examples)))
    summarizer = Summarizer.load(arguments.model, arguments.backend)
    share = 0.5 if arguments.comments == "half" else 0.0
    references: list[str] = []
    systems: defaultdict[str, list[str]] = defaultdict(list)
    for example in tqdm(examples, unit="method", disable=None):
        if (member := parse_member(example.code)) is None:
            continue
        notes = [note for note in example.other_notes if rng.random() < share]
        description = summarizer.describe(member, notes, tags=(), owner=example.owner)
        references.append(example.summary)
        systems["name template"].append(name_template(member))
        systems["nearest neighbour"].append(nearest_neighbour(member, notes))
        systems["model"].append(description.summary)
    if not references:
        raise HierarchyNetError(f"{arguments.corpus} has no {arguments.split} examples")

    print(f"{len(references)} {arguments.split} methods, comments left: {arguments.comments}")
    scores = {name: bleu_cn(_plain(texts), _plain(references)) for name, texts in systems.items()}
    print(f"{'':<18} BLEU-CN  x template")
    for name, score in scores.items():
        print(f"{name:<18} {score:7.2f}  {score / (scores['name template'] or 1):10.2f}")


def _plain(sentences: list[str]) -> list[str]:
    return [sentence.replace("`", "") for sentence in sentences]
