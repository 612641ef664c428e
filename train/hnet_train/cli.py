"""The arguments of `hnet-train`. Each subcommand is imported only when it runs."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from hierarchynet.config import MODEL_PRESETS
from hierarchynet.errors import HierarchyNetError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        import_module(f"hnet_train.commands.{arguments.command}").run(arguments)
    except ModuleNotFoundError as error:
        print(f"hnet-train: {error}; install the `train` extra (see the README)", file=sys.stderr)
        return 2
    except (HierarchyNetError, OSError) as error:
        print(f"hnet-train: {error}", file=sys.stderr)
        return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hnet-train",
        description="Train HierarchyNet on Java code. @FILE reads arguments, one a line.",
        fromfile_prefix_chars="@",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    _add_mine(commands.add_parser("mine", help="collect documented methods into a corpus"))
    _add_fit(commands.add_parser("fit", help="train a model, or resume training it"))
    _add_export(commands.add_parser("export", help="write a run's best model as a bundle"))
    _add_eval(commands.add_parser("eval", help="score a bundle beside the baselines"))
    _add_deletion(commands.add_parser("deletion", help="test how faithful its explanations are"))
    return parser


def _add_mine(parser: argparse.ArgumentParser) -> None:
    source = "[NAME=]PATH"
    parser.add_argument("train", nargs="*", metavar=source, help="folders or git repositories")
    for split in ("valid", "test"):
        parser.add_argument(f"--{split}", nargs="+", action="extend", default=[], metavar=source)
    parser.add_argument("--out", type=Path, required=True, help="a new folder for the corpus")
    parser.add_argument("--keep-copyleft", action="store_true", help="keep GPL and like files")
    parser.add_argument(
        "--exclude",
        metavar="REGEX",
        help="skip training files whose text up to the package's name matches",
    )
    parser.add_argument("--workers", type=_positive, help="processes (default: one a core)")


def _add_fit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the run's folder")
    parser.add_argument("--preset", choices=MODEL_PRESETS, default="base")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--init", metavar="BUNDLE", help="go on from a bundle, or from `default`")
    start.add_argument("--warm-start", metavar="BERT", help="a folder, or a huggingface.co name")
    parser.add_argument("--minutes", type=float, help="stop and checkpoint after this long")
    parser.add_argument("--steps", type=_positive, help="the length of the whole run")
    parser.add_argument("--batch-size", type=_positive)
    parser.add_argument("--learning-rate", type=float)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--workers", type=_positive, help="processes that make batches")
    parser.add_argument("--device", choices=("auto", "cpu", "cuda"), default="auto")


def _add_export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, help="a run's folder, one checkpoint, or an older bundle")
    parser.add_argument("--out", type=Path, required=True, help="a new folder for the bundle")


def _add_scored(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model", type=Path, help="a bundle (default: the shipped one)")
    parser.add_argument("--split", choices=("valid", "test"), default="valid")


def _add_deletion(parser: argparse.ArgumentParser) -> None:
    _add_scored(parser)
    parser.add_argument("--limit", type=_positive, default=500, help="methods to draw")


def _add_eval(parser: argparse.ArgumentParser) -> None:
    _add_scored(parser)
    parser.add_argument(
        "--comments",
        choices=("none", "half"),
        default="none",
        help="how many of each file's other comments the model may see",
    )
    parser.add_argument("--limit", type=_positive, help="score a random sample of this size")
    parser.add_argument("--backend", choices=("onnx", "torch"), default="onnx")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)
