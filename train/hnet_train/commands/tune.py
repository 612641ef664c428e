"""`hnet-train tune`: mines, holds out, fine-tunes, exports and scores, within a time budget."""

import shutil
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

from hierarchynet.bundle.folder import Bundle
from hierarchynet.errors import HierarchyNetError
from hierarchynet.model.devices import choose_device
from hierarchynet.syntax.members import parse_member
from hierarchynet.text.printable import printable
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.commands.arguments import add_device, minutes
from hnet_train.commands.recipe_arguments import add_changes, read_recipe
from hnet_train.corpus.skips import Skips
from hnet_train.corpus.store import Corpus, Example
from hnet_train.export import export
from hnet_train.fitting import Start, fit
from hnet_train.recipe import Recipe
from hnet_train.run import Run
from hnet_train.scoring.predictions import Row, predict
from hnet_train.team import Team
from hnet_train.tuning.holdout import file_name, mine_and_split
from hnet_train.tuning.report import Comparison, report
from hnet_train.tuning.schedule import tuning_recipe
from hnet_train.tuning.workspace import Workspace

_EXPORT_COST = 750  # in summaries, as both grow with the model and with a slower machine
_LEAST_TRAINING_SHARE = 0.25  # of the budget, however long the rest takes
_MODEL = "model"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="folders, files or git repositories"
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new folder for the bundle"
    )
    parser.add_argument(
        "--minutes", type=minutes, default=10.0, help="for the whole command (default: 10)"
    )
    parser.add_argument("--model", type=Path, help="a bundle to start from (default: shipped)")
    add_changes(parser)
    add_device(parser)


def run(arguments: Namespace) -> None:
    started, budget = time.monotonic(), 60 * arguments.minutes
    if not 0 < budget < float("inf"):
        raise HierarchyNetError("--minutes must be finite and more than 0")
    asked, team = read_recipe(arguments), Team(choose_device(arguments.device))
    bundle = Bundle.open(arguments.model)
    paths = sorted({path.resolve() for path in arguments.paths})
    with Workspace.claim(arguments.out, paths) as workspace:
        workspace.check_start(bundle)
        # A resumed run keeps the corpus that it began with, however the code has changed since.
        if not workspace.corpus.exists():
            _mine(paths, workspace.corpus)
        _tune(workspace, bundle, asked, team, started, budget)


def _mine(paths: Sequence[Path], corpus: Path) -> None:
    skipped = Skips()
    try:
        mine_and_split(paths, corpus, skipped)
    finally:
        for line in skipped.lines():
            _say(line)


def _tune(
    workspace: Workspace, bundle: Bundle, asked: Recipe, team: Team, started: float, budget: float
) -> None:
    corpus = Corpus(workspace.corpus)
    held_out = corpus.examples("test")
    learnt = Counter(example.summary.lower() for example in corpus.examples("train"))
    methods, files = learnt.total(), len(set(map(file_name, held_out)))
    _say(f"Learning from {methods} methods. {len(held_out)} more, in {files} files, are held out.")

    scoring_started = time.monotonic()
    before = _summaries(bundle.folder, held_out)
    now = time.monotonic()
    finishing = (now - scoring_started) * (1 + _EXPORT_COST / len(held_out))
    seconds = max(budget - (now - started) - finishing, _LEAST_TRAINING_SHARE * budget)
    recipe = tuning_recipe(bundle.config, asked, methods, seconds / 60)
    tuned = fit(workspace.corpus, workspace.run, Start(recipe, bundle.folder), team)
    if not tuned.is_finished:
        _say(f"Paused: the same command resumes. {workspace.work} holds your code until it ends.")
        raise KeyboardInterrupt
    passes, spent = tuned.progress.examples / methods, tuned.progress.seconds / 60
    _say(f"Trained for {spent:.1f} minutes, {passes:.1f} times over your code. Exporting.")

    _export(tuned, workspace.bundle)
    after = _summaries(workspace.bundle, held_out)
    workspace.publish()
    comparisons = [_compared(old, new, learnt) for old, new in zip(before, after, strict=True)]
    for line in ("", *report(comparisons, workspace.out)):
        _say(line)


def _summaries(bundle: Path, examples: Sequence[Example]) -> list[Row]:
    return predict(examples, {_MODEL: Summarizer.load(bundle)}).rows


def _export(tuned: Run, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)  # left by a run that was stopped while it scored
    # The team's comments show how much detail is wanted, so the usual prompt writes its summaries.
    config = replace(tuned.network.config, detail_prompt=False)
    tasks = [task for task in tuned.tasks if task != "detail"]
    # Without weights to choose by, its own sentences lead wherever it is sure of them.
    calibration = replace(tuned.calibration, choice={})
    profile = replace(tuned.profile, config=config, tasks=tasks, calibration=calibration)
    export(tuned.network, profile, tuned.history, folder)


def _compared(before: Row, after: Row, learnt: Container[str]) -> Comparison:
    example = before.example
    member = parse_member(example.code)
    assert member is not None  # or there would be no row
    summaries = (before.reference, before.written[_MODEL], after.written[_MODEL])
    return Comparison(
        file_name(example), member.name, *summaries, example.summary.lower() in learnt
    )


def _say(line: str) -> None:
    print(printable(line), flush=True)
