"""The arguments of `hnet`."""

import argparse
import errno
import io
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from hierarchynet import __version__
from hierarchynet.errors import HierarchyNetError, cause_of
from hierarchynet.processes import collect_rarely
from hierarchynet.streams import drop_unwritable_output, replace_closed_streams
from hnet_server.cli.charsets import codec_name
from hnet_server.cli.terminal import complain
from hnet_server.flags import add_model_flags

# Each is a module of this package, with `add_arguments` and `run`.
_COMMANDS = {
    "doc": "write, update or check Javadoc",
    "explain": "show the code behind a method's summary",
    "models": "list, add, select and remove models",
    "doctor": "check the installation",
}


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is our own
        argv = sys.argv[1:]
        collect_rarely()
    replace_closed_streams(output_may_be_lost=False)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # An ordinary exit tidies up, which the signal's own action does not.
    handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        arguments = _parser(argv[0] if argv else "").parse_args(argv)
        status = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the output's reader, such as `head`, has left
        return 141
    except (HierarchyNetError, OSError) as error:
        with suppress(OSError):
            complain(_described(error))
        return 2
    finally:
        drop_unwritable_output()
        signal.signal(signal.SIGTERM, handler)


def _described(error: Exception) -> str:
    if path := getattr(error, "filename", None):
        return f"{path}: {cause_of(error)}"
    is_closed = getattr(error, "errno", None) == errno.EBADF
    return "standard output is closed" if is_closed else cause_of(error)


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Imports only the chosen command, so that `doctor` runs where the others cannot."""
    parser = argparse.ArgumentParser(prog="hnet", description="Write Javadoc, offline.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, meaning in _COMMANDS.items():
        command = commands.add_parser(name, help=meaning, description=meaning)
        if name != chosen:
            continue
        module = import_module(f"{__package__}.{name}")
        module.add_arguments(command)
        command.set_defaults(run=module.run)
        if name in ("doc", "explain"):
            command.add_argument(
                "--encoding", type=codec_name, metavar="NAME", help="as in javac; rarely needed"
            )
        if name != "models":
            add_model_flags(command)
    return parser
