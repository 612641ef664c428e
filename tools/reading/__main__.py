"""Measures how often lines are false, and how often they say more than the name.

`sheet` writes FOLDER/sheet.txt. Label it by rubric.md into FOLDER/labels.txt, then run `score`.
"""

import json
from argparse import ArgumentParser
from itertools import chain
from pathlib import Path
from random import Random

from hierarchynet.writing.summarizer import Summarizer
from hierarchynet.writing.writer import Writer
from hnet_train.corpus.store import SPLITS, Corpus
from tools.reading.figures import calibration, fitted_weights, rates
from tools.reading.sheets import read_labelled, write_sheet


def sheet(arguments):
    rng, summarizer = Random(arguments.seed), Summarizer.load(arguments.model)
    examples = rng.sample(Corpus(arguments.corpus).examples(arguments.split), arguments.count)
    least = arguments.least_confidence
    least = summarizer.least_confidence if least is None else least
    writer = Writer(summarizer.bundle, summarizer.backend, least)
    write_sheet(arguments.folder, examples, summarizer, writer, arguments.comment_share, rng)


def score(arguments):
    sheets = [read_labelled(folder) for folder in arguments.folders]
    print(*rates(sheets), "", *calibration(list(chain(*sheets))), sep="\n")
    if arguments.fit:
        print("", json.dumps(fitted_weights(list(chain(*sheets))), indent=1), sep="\n")


def main(command_line=None):
    parser = ArgumentParser(prog="python -m tools.reading", description=__doc__)
    commands = parser.add_subparsers(required=True)
    writing, scoring = commands.add_parser("sheet"), commands.add_parser("score")
    writing.set_defaults(run=sheet)
    writing.add_argument("corpus", type=Path)
    writing.add_argument("folder", type=Path)
    writing.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped model")
    writing.add_argument("--split", choices=SPLITS, default="valid")
    writing.add_argument("--count", type=int, default=200)
    writing.add_argument("--seed", type=int, default=0)
    writing.add_argument("--comment-share", type=float, default=0.0)
    writing.add_argument("--least-confidence", type=float, help="default: the model's")
    scoring.set_defaults(run=score)
    scoring.add_argument("folders", type=Path, nargs="+")
    scoring.add_argument(
        "--fit", action="store_true", help="print calibration.weights for bundle.json"
    )
    arguments = parser.parse_args(command_line)
    arguments.run(arguments)


if __name__ == "__main__":
    main()
