"""`hnet-train ablate`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hnet_train.ablation.plots import draw
from hnet_train.ablation.report import Report
from hnet_train.ablation.rows import ROWS
from hnet_train.ablation.study import Study
from hnet_train.commands.arguments import add_device, positive
from hnet_train.commands.recipe_arguments import add_recipe, read_recipe
from hnet_train.team import Team


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the study's folder")
    parser.add_argument(
        "--rows",
        nargs="+",
        choices=ROWS,
        default=list(ROWS),
        metavar="ROW",
        help=f"default: all of {', '.join(ROWS)}",
    )
    add_recipe(parser)
    parser.add_argument("--split", choices=("valid", "test"), default="valid")
    parser.add_argument(
        "--limit", type=positive, default=3000, help="methods to score (default: %(default)s)"
    )
    add_device(parser)


def run(arguments: Namespace) -> None:
    recipe = read_recipe(arguments)
    study = Study(arguments.corpus, arguments.out, recipe, arguments.split, arguments.limit)
    with Team.join(arguments.device) as team:
        if not all(study.complete(name, team) for name in arguments.rows):
            team.say("paused; the same command resumes it")
        elif team.leads:
            _publish(Report(study), arguments.out)


def _publish(report: Report, folder: Path) -> None:
    print(report.as_table())
    results = folder / "results.json"
    results.write_text(json.dumps(report.as_data(), indent=1), encoding="utf-8")
    print("wrote", *(results, *draw(report, folder)))
