"""`hnet-train`. Each subcommand is a module, imported only when it is asked for."""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hierarchynet.home import home_for_libraries
from hierarchynet.streams import drop_unwritable_output, replace_closed_streams
from hierarchynet.text.printable import printable
from hnet_train.corpus.decoding import lines_in

_COMMANDS = {
    "tune": "fit the shipped model to your own code, in one command",
    "mine": "collect documented methods into a corpus",
    "convert": "turn a published data set, or JSON Lines, into a corpus",
    "fit": "train a model, or resume training it",
    "export": "write a run's best model as a bundle",
    "eval": "score a bundle or a file of predictions beside the baselines",
    "deletion": "test how faithful a bundle's explanations are",
    "ablate": "train and score the paper's ablations",
}


@home_for_libraries()
def main(argv: Sequence[str] | None = None) -> int:
    # Before torch loads. Its threads would spin as they wait, which is many times slower
    # whenever another program shares the cores.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    replace_closed_streams(output_may_be_lost=True)
    if isinstance(sys.stdout, TextIOWrapper):  # a name that the terminal cannot show is no error
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        argv = list(_with_files_read(sys.argv[1:] if argv is None else argv))
        name = _parser().parse_known_args(argv)[0].command
        arguments = _parser(name).parse_args(argv)
        arguments.run_command(arguments)
        sys.stdout.flush()
    except ModuleNotFoundError as error:
        return _fail(f"{error}; install the `train` extra (see the README)")
    except (HierarchyNetError, OSError) as error:
        return _fail(printable(str(error)))
    except KeyboardInterrupt:
        return 130
    finally:
        drop_unwritable_output()
    return 0


def _fail(problem: str) -> int:
    with suppress(OSError):
        print(f"hnet-train: {problem}", file=sys.stderr)
    return 2


def _with_files_read(arguments: Iterable[str], within: tuple[Path, ...] = ()) -> Iterator[str]:
    """argparse would take a blank line for an empty path, which names the current folder."""
    for argument in arguments:
        if not argument.startswith("@"):
            yield argument
        elif (file := Path(argument[1:])) in within:
            raise HierarchyNetError(f"{file} names itself as a file of arguments")
        else:
            lines = filter(None, map(str.strip, lines_in(file)))
            yield from _with_files_read(lines, (*within, file))


def _parser(chosen: str | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hnet-train",
        description="Train HierarchyNet on Java code. @FILE reads arguments, one a line.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in _COMMANDS.items():
        command = commands.add_parser(name, help=purpose, add_help=name == chosen)
        if name == chosen:
            module = import_module(f"hnet_train.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run_command=module.run)
    return parser
