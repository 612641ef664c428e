"""The command-line flags that stand for settings, shared by `hnet` and `hnet-lsp`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any, get_args

from hnet_server.settings import TYPES, expectation
from hnet_server.settings_layers import relative_to


def add_model_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model", metavar="DIR|NAME", help="a bundle's folder, or a name from `hnet models`"
    )
    _add_choice(parser, "backend", "torch needs the `train` extra")
    _add_choice(parser, "device", "for the torch back end")


def add_writing_flags(parser: ArgumentParser) -> None:
    _add_choice(parser, "visibility", "the least visible members that need a comment")
    _add_choice(parser, "comment_style", "/** */ or ///; auto follows each file")
    _add_number(parser, "java_version", "the project's Java; 0 reads it from the build files")
    _add_number(parser, "line_width", "where comments wrap")


def flag_values(arguments: Namespace) -> dict[str, Any]:
    """The settings that were given as flags."""
    given = {name: getattr(arguments, name, None) for name in TYPES}
    values = {name: value for name, value in given.items() if value is not None}
    return relative_to(Path(), values)


def _add_choice(parser: ArgumentParser, name: str, meaning: str) -> None:
    parser.add_argument(f"--{name.replace('_', '-')}", choices=get_args(TYPES[name]), help=meaning)


def _add_number(parser: ArgumentParser, name: str, meaning: str) -> None:
    def number(text: str) -> int:
        value = int(text) if text.isdecimal() else -1
        if expected := expectation(name, value):
            raise ArgumentTypeError(expected)
        return value

    parser.add_argument(f"--{name.replace('_', '-')}", type=number, metavar="N", help=meaning)
