"""The arguments of `hnet`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hnet_server.cli import doc
from hnet_server.model_options import add_model_options


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return doc.run(arguments)
    except HierarchyNetError as error:
        print(f"hnet: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the diff's reader, such as `head`, has left
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="hnet", description="Write Javadoc, offline.")
    parser.add_argument("--version", action="version", version=version("hierarchynet-java"))
    commands = parser.add_subparsers(dest="command", required=True)
    command = commands.add_parser("doc", help="add Javadoc to undocumented members")
    command.add_argument("paths", type=Path, nargs="+", metavar="PATH", help="files or folders")
    command.add_argument("--write", action="store_true", help="change the files; print no diff")
    command.add_argument(
        "--all",
        action="store_true",
        help="take every method and constructor, not only public and protected non-overrides",
    )
    command.add_argument("--encoding", type=_encoding, default="utf-8", help="default: utf-8")
    add_model_options(command)
    return parser


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return name
