"""`hnet-train fit`."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hierarchynet.bundle.folder import DEFAULT_BUNDLE
from hnet_train.commands.arguments import add_device, minutes, positive
from hnet_train.commands.recipe_arguments import add_recipe, read_recipe
from hnet_train.fitting import Start, fit
from hnet_train.team import Team


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the run's folder")
    add_recipe(parser)
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--init", metavar="BUNDLE", help="go on from a bundle, or from `default`")
    start.add_argument("--warm-start", metavar="BERT", help="a folder, or a huggingface.co name")
    parser.add_argument(
        "--minutes", type=minutes, default=math.inf, help="stop and checkpoint after this long"
    )
    parser.add_argument("--workers", type=positive, help="processes that make batches")
    add_device(parser)


def run(arguments: Namespace) -> None:
    init = arguments.init and (DEFAULT_BUNDLE if arguments.init == "default" else arguments.init)
    start = Start(read_recipe(arguments), init and Path(init), arguments.warm_start)
    with Team.join(arguments.device) as team:
        state = fit(
            arguments.corpus, arguments.out, start, team, arguments.minutes, arguments.workers
        )
        outcome = "finished" if state.is_finished else "paused; the same command resumes it"
        team.say(f"step {state.progress.step} of {state.training.steps}: {outcome}")
