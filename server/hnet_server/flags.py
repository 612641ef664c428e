"""The command-line flags that stand for settings, shared by `hnet` and `hnet-lsp`."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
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


def add_exemption_flags(parser: ArgumentParser) -> None:
    _add_list(parser, "exclude", "GLOB", "leave these files alone; may be repeated")
    _add_list(parser, "ignore", "CODE", "neither report nor mend this; may be repeated")
    for name, meaning in (
        ("accessors", "ask for no comment on plain getters and setters"),
        ("generated", "leave generated code alone (the default)"),
        ("tests", "ask for no comment in tests (the default)"),
    ):
        parser.add_argument(f"--skip-{name}", action=BooleanOptionalAction, help=meaning)


def flag_values(arguments: Namespace) -> dict[str, Any]:
    """The settings that were given as flags."""
    given = {name: getattr(arguments, name, None) for name in TYPES}
    values = {name: value for name, value in given.items() if value is not None}
    return relative_to(Path(), values)


def _add_choice(parser: ArgumentParser, name: str, meaning: str) -> None:
    parser.add_argument(f"--{name.replace('_', '-')}", choices=get_args(TYPES[name]), help=meaning)


def _add_list(parser: ArgumentParser, name: str, metavar: str, meaning: str) -> None:
    def item(text: str) -> str:
        if expected := expectation(name, [text]):
            raise ArgumentTypeError(f"{text!r} does not fit: {expected}")
        return text

    parser.add_argument(f"--{name}", type=item, action="append", metavar=metavar, help=meaning)


def _add_number(parser: ArgumentParser, name: str, meaning: str) -> None:
    def number(text: str) -> int:
        value = int(text) if text.isdecimal() else -1
        if expected := expectation(name, value):
            raise ArgumentTypeError(expected)
        return value

    parser.add_argument(f"--{name.replace('_', '-')}", type=number, metavar="N", help=meaning)
