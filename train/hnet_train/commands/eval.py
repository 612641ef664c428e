"""`hnet-train eval`: scores what users get, or files of predictions, beside the baselines."""

import json
import random
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hierarchynet.bundle.folder import shipped_calibration
from hierarchynet.errors import HierarchyNetError
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.commands.arguments import add_device, add_model_and_split, positive
from hnet_train.corpus.store import Corpus
from hnet_train.scoring.bootstrap import CONFIDENCE, RESAMPLES
from hnet_train.scoring.files import Sentences, read_predictions, read_references
from hnet_train.scoring.predictions import BASELINES, Predictions, Row, predict
from hnet_train.scoring.report import as_data, as_table
from hnet_train.scoring.scores import Scores

_MODEL = "model"
_COMMENT_SHARES = {"none": 0.0, "half": 0.5}


@dataclass
class _Outcome:
    heading: str
    settings: dict[str, object]
    scores: Scores
    by_tag: dict[str, Scores] = field(default_factory=dict)
    rows: Sequence[Row] = ()


def add_arguments(parser: ArgumentParser) -> None:
    against = parser.add_mutually_exclusive_group(required=True)
    against.add_argument("corpus", type=Path, nargs="?")
    against.add_argument("--references", type=Path, metavar="FILE", help="in place of a corpus")
    parser.add_argument(
        "--predictions",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="score this file, with a line for each row, and no model unless one is named",
    )
    add_model_and_split(parser)
    parser.add_argument(
        "--comments",
        choices=tuple(_COMMENT_SHARES),
        default="none",
        help="how many of each file's other comments the model may see",
    )
    for flag, purpose in {
        "--hide-names": "give each method a name that says nothing",
        "--tags": "score the descriptions of tags, not summaries",
        "--tokenize": "lower-case --references and --predictions, and split off punctuation",
        "--json": "print JSON, not a table",
    }.items():
        parser.add_argument(flag, action="store_true", help=purpose)
    parser.add_argument("--save", type=Path, metavar="FILE", help="write each row as JSON Lines")
    parser.add_argument("--limit", type=positive, help="score a random sample of this size")
    parser.add_argument(
        "--least-confidence",
        type=float,
        metavar="SHARE",
        help="below it, a line gives way to a plain one (default: the model's, as users get it)",
    )
    parser.add_argument("--backend", choices=("onnx", "torch"), default="onnx")
    add_device(parser)


def run(arguments: Namespace) -> None:
    _check(arguments)
    outcome = _score_files(arguments) if arguments.references else _score_corpus(arguments)
    if arguments.json:
        data = {**outcome.settings, "confidence": CONFIDENCE, "resamples": RESAMPLES}
        by_tag = {kind: as_data(scores) for kind, scores in outcome.by_tag.items()}
        print(json.dumps(data | as_data(outcome.scores) | {"by_tag": by_tag}, indent=1))
    else:
        print(f"{outcome.heading}\n{as_table(outcome.scores)}")
        for kind, scores in outcome.by_tag.items():
            print(f"\n{scores.rows} {kind} tags\n{as_table(scores)}")
        print(f"In brackets: {CONFIDENCE:.0%} intervals, from {RESAMPLES} resamples of the rows.")
    if arguments.save:
        with arguments.save.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(row.as_data()) + "\n" for row in outcome.rows)


def _check(arguments: Namespace) -> None:
    given = {name for name, value in vars(arguments).items() if value and value != "none"}
    if not 0 <= (arguments.least_confidence or 0) <= 1:
        raise HierarchyNetError("--least-confidence must be from 0 to 1")
    if "references" in given and "predictions" not in given:
        raise HierarchyNetError("--references needs --predictions")
    for name, others in {
        "references": ("model", "comments", "save"),
        "predictions": ("hide_names", "tags"),
    }.items():
        if name in given and (other := next(filter(given.__contains__, others), None)):
            raise HierarchyNetError(f"--{other.replace('_', '-')} does not go with --{name}")
    if arguments.save and not arguments.save.parent.is_dir():
        raise HierarchyNetError(f"--save needs the folder {arguments.save.parent}")
    if arguments.save and arguments.save.resolve() in map(Path.resolve, arguments.predictions):
        raise HierarchyNetError(f"--save would overwrite the predictions in {arguments.save}")


def _score_files(arguments: Namespace) -> _Outcome:
    references = read_references(arguments.references)
    chosen = _sample(len(references.texts), arguments.limit, random.Random(0))
    scores = Scores(
        [references.texts[index] for index in chosen],
        _from_files(arguments.predictions, references, chosen),
        tokenized=not arguments.tokenize,
    )
    words = "lower-cased and tokenized" if arguments.tokenize else "split on spaces"
    settings = {"references": references.origin, "tokenize": arguments.tokenize}
    return _Outcome(f"{scores.rows} rows of {references.origin}, {words}", settings, scores)


def _score_corpus(arguments: Namespace) -> _Outcome:
    examples, rng = Corpus(arguments.corpus).examples(arguments.split), random.Random(0)
    chosen = _sample(len(examples), arguments.limit, rng)
    origin = f"the {arguments.split} split of {arguments.corpus}"
    summaries = Sentences(origin, [example.summary for example in examples])
    from_files = _from_files(arguments.predictions, summaries, chosen)
    models, least = {}, arguments.least_confidence
    if arguments.model or not from_files:
        loaded = Summarizer.load(arguments.model, arguments.backend, arguments.device)
        models[_MODEL] = Summarizer(loaded.bundle, loaded.backend, least)
        least = models[_MODEL].least_confidence
    predictions = predict(
        [examples[index] for index in chosen],
        models,
        comment_share=_COMMENT_SHARES[arguments.comments],
        hide_names=arguments.hide_names,
        tags=arguments.tags,
        rng=rng,
    )
    if not predictions.rows:
        lacking = "examples" + "".join(f"; {line}" for line in predictions.remarks)
        raise HierarchyNetError(f"{arguments.corpus} has no {arguments.split} {lacking}")
    for name, texts in from_files.items():
        for row, text in zip(predictions.rows, texts, strict=True):
            row.written[name] = text

    scores, unit = _scores(predictions), "tags" if arguments.tags else "methods"
    heading = f"{scores.rows} {arguments.split} {unit}, comments left: {arguments.comments}"
    heading += ", names hidden" * arguments.hide_names
    settings = {
        "corpus": str(arguments.corpus),
        "model": str(arguments.model or "default") if models else None,
        **{name: getattr(arguments, name) for name in ("split", "comments", "hide_names", "tags")},
        "least_confidence": shipped_calibration().least_confidence if least is None else least,
        "skipped": predictions.skipped,
        "unparsed": predictions.unparsed,
    }
    by_tag = {kind: _scores(part) for kind, part in predictions.by_tag().items()}
    heading = "\n".join((heading, *predictions.remarks))
    return _Outcome(heading, settings, scores, by_tag, predictions.rows)


def _scores(predictions: Predictions) -> Scores:
    return Scores(predictions.references, predictions.systems)


def _sample(size: int, limit: int | None, rng: random.Random) -> Sequence[int]:
    return rng.sample(range(size), min(limit, size)) if limit else range(size)


def _from_files(
    paths: Sequence[Path], references: Sentences, chosen: Sequence[int]
) -> dict[str, list[str]]:
    systems = {}
    for path in paths:
        texts = read_predictions(path, references)
        name = f"./{path}" if str(path) in (_MODEL, *BASELINES) else str(path)
        systems[name] = [texts[index] for index in chosen]
    return systems
