"""Labels candidate summaries, and fits `calibration.choice` for bundle.json.

`sheet` writes FOLDER/sheet.txt. Label it by ../reading/rubric.md into FOLDER/labels.txt, and `add`
those labels to ours. CLONES is a folder with a clone of each repository, under its own name.
"""

import json
from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from random import Random

from hierarchynet.bundle.calibration import Traits
from hierarchynet.writing.summarizer import Summarizer
from tools.choice.candidates import add_labels, weighed, write_sheet
from tools.choice.clones import drawn, members_in
from tools.choice.fitting import comparison, fit
from tools.choice.labels import LABELS, digest, read_labels


def sheet(arguments):
    rng, summarizer = Random(arguments.seed), Summarizer.load(arguments.model)
    methods = drawn(arguments.clones, arguments.repositories, rng)
    write_sheet(arguments.folder, summarizer, islice(methods, arguments.count), rng)


def add(arguments):
    add_labels(arguments.folder, LABELS)


def fit_labels(arguments):
    summarizer, methods = Summarizer.load(arguments.model), []
    for place, letters in read_labels().items():
        member = members_in(arguments.clones, *place[:3])[place.line]
        found = ((traits, digest(each.text)) for each, traits in weighed(summarizer, member))
        if labelled := [(traits, letters[text]) for traits, text in found if text in letters]:
            methods.append(labelled)
    weights = dict(zip(Traits._fields, fit(methods).round(2).tolist(), strict=True))
    print(*comparison(methods), json.dumps(weights, indent=1), sep="\n")


def main(command_line=None):
    parser = ArgumentParser(prog="python -m tools.choice", description=__doc__)
    commands = parser.add_subparsers(required=True)
    writing, adding, fitting = map(commands.add_parser, ("sheet", "add", "fit"))
    for command, run in ((writing, sheet), (adding, add), (fitting, fit_labels)):
        command.set_defaults(run=run)
    for command in (writing, fitting):
        command.add_argument("clones", type=Path)
        command.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped model")
    for command in (writing, adding):
        command.add_argument("folder", type=Path)
    writing.add_argument("repositories", nargs="+", metavar="OWNER/NAME")
    writing.add_argument("--count", type=int, default=100)
    writing.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(command_line)
    arguments.run(arguments)


if __name__ == "__main__":
    main()
