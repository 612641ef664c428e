"""Tunes a model to judge candidate summaries, on the CPU.

`gather` joins our summaries with their code. `sheet` and `add` label more of those methods'
candidates, as in tools.choice. `train` writes a checkpoint for `hnet-train export`, and `flips`
measures a model on flipped pairs. CLONES is a folder with a clone of each repository.
"""

from argparse import ArgumentParser
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

from hierarchynet.syntax.parsing import text_of
from hierarchynet.writing.proposals import Reading
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.corpus.store import Corpus
from hnet_train.run import LATEST
from hnet_train.settings import TrainConfig
from tools.choice.candidates import add_labels, write_sheet
from tools.choice.clones import drawn
from tools.choice.labels import read_labels
from tools.judge.flips import composed, flip
from tools.judge.lessons import Teacher, lessons
from tools.judge.methods import LABELS, Method, gather, read_methods
from tools.judge.training import judging_run, train

_LONGEST_LABELLED = 420  # characters


def sheet(arguments):
    rng, labelled = Random(arguments.seed), read_labels(LABELS)
    methods = read_methods(arguments.methods)
    rng.shuffle(methods)
    short = (each for each in methods if len(each.code) <= _LONGEST_LABELLED)
    members = ((each.place, each.member()) for each in short if each.place not in labelled)
    rivalled = (each for each in members if each[1] and len(composed(each[1])) > 1)
    summarizer = Summarizer.load(arguments.model, threads=1)
    write_sheet(arguments.folder, summarizer, islice(rivalled, arguments.count), rng)


def tune(arguments):
    arguments.out.mkdir(parents=True)
    rng, summarizer = Random(arguments.seed), Summarizer.load(arguments.model, threads=1)
    settings = {"minutes": arguments.minutes, "steps": arguments.steps, "seed": arguments.seed}
    settings |= {"learning_rate": arguments.rate, "batch_size": 24, "batch_nodes": 3000}
    settings |= {"weight_decay": 0.0, "decay_share": 0.6, "checkpoint_seconds": 60.0}
    run = judging_run(summarizer.bundle, TrainConfig(**settings))
    methods, labels = read_methods(arguments.methods), read_labels(LABELS)
    corpus = Corpus(arguments.corpus)
    examples = corpus.examples("train")
    rng.shuffle(examples)
    summarized = Counter(each.place[:2] for each in methods)
    run.provenance["judge"] = {
        "training": settings | {"replays": arguments.replays, "pairs": arguments.pairs},
        "summarized": [
            {"name": name, "commit": commit, "examples": count}
            for (name, commit), count in sorted(summarized.items())
        ],
        "labelled": sum(each.place in labels for each in methods),
        "replayed": [
            {"name": each.name, "commit": each.commit, "licence": each.licence}
            for each in corpus.sources
            if each.split == "train"
        ],
    }
    teacher = Teacher(summarizer, run.vocabulary, rng)
    groups = list(lessons(teacher, methods, labels, examples, arguments.replays, arguments.pairs))
    print(f"{sum(map(len, groups))} lessons", flush=True)
    train(run, groups, arguments.out / LATEST, rng)


def prefers_both(summarizer, member, pair):
    """Whether each version of the method makes its own sentence the likelier."""
    gaps = []
    for each in (member, pair.flipped.member()):
        reading = Reading(summarizer.profile, summarizer.backend, summarizer.read(each), (), False)
        original, flipped = reading.scores([pair.of_original, pair.of_flipped])
        gaps.append(original.sum() - flipped.sum())
    return gaps[0] > 0 > gaps[1]


def flips(arguments):
    rng, summarizer, outcomes = Random(arguments.seed), Summarizer.load(arguments.model), {}
    for place, found in drawn(arguments.clones, arguments.repositories, rng):
        method = Method(place, found.owner, text_of(found.first_node), "")
        if (member := method.member()) and (pair := flip(method, member, composed(member), rng)):
            outcomes[place] = prefers_both(summarizer, member, pair)
        if len(outcomes) == arguments.count:
            break
    print(f"right for both versions: {sum(outcomes.values())} of {len(outcomes)} pairs")


def main(command_line=None):
    parser = ArgumentParser(prog="python -m tools.judge", description=__doc__)
    commands = parser.add_subparsers(required=True)

    def command(name, run, *paths, **numbers):
        own = commands.add_parser(name)
        own.set_defaults(run=run)
        for path in paths:
            own.add_argument(path, type=Path)
        for option, default in numbers.items():
            own.add_argument(f"--{option}", type=type(default), default=default)
        if numbers:
            own.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped model")
        return own

    command("gather", lambda given: gather(given.clones, given.methods), "clones", "methods")
    command("sheet", sheet, "methods", "folder", count=100, seed=0)
    command("add", lambda given: add_labels(given.folder, LABELS), "folder")
    schedule = {"minutes": 21.0, "steps": 100_000, "replays": 9000, "pairs": 4000}
    command("train", tune, "methods", "corpus", "out", **schedule, rate=1.2e-4, seed=0)
    measuring = command("flips", flips, "clones", count=300, seed=0)
    measuring.add_argument("repositories", nargs="+", metavar="OWNER/NAME")
    arguments = parser.parse_args(command_line)
    arguments.run(arguments)


if __name__ == "__main__":
    main()
