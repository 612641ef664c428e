"""Arguments that several subcommands share."""

import math
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def add_device(parser: ArgumentParser) -> None:
    parser.add_argument("--device", choices=("auto", "cpu", "cuda"), default="auto")


def add_model_and_split(parser: ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, help="a bundle (default: the shipped one)")
    parser.add_argument("--split", choices=("valid", "test"), default="valid")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def minutes(text: str) -> float:
    if not 0 <= float(text) <= math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number of minutes")
    return float(text)
