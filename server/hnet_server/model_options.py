"""The arguments that choose a model, shared by `hnet` and `hnet-lsp`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hierarchynet.runtime.summarizer import Summarizer


def add_model_options(parser: ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, metavar="DIR", help="a bundle from hnet-train export")
    parser.add_argument("--backend", choices=("onnx", "torch"), default="onnx")
    parser.add_argument(
        "--device", choices=("auto", "cpu", "cuda"), default="auto", help="for the torch back end"
    )


def load_summarizer(arguments: Namespace) -> Summarizer:
    return Summarizer.load(arguments.model, arguments.backend, arguments.device)
