"""`hnet explain`: shows the code behind one member's summary."""

import json
import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from hierarchynet.errors import HierarchyNetError, cause_of
from hierarchynet.project.disk import Disk
from hierarchynet.project.document import Origin
from hierarchynet.project.projects import Projects
from hierarchynet.selection import Selection
from hierarchynet.syntax.document import decode
from hnet_server.cli.explain_excerpt import excerpt
from hnet_server.cli.explain_page import page
from hnet_server.cli.explain_terminal import print_heat_map
from hnet_server.cli.setup import Setup
from hnet_server.cli.source_file import SourceFile

# A column may follow, as in compilers' messages. A colon in the path, as in C:\, is kept.
_LOCATION = re.compile(r"(?s)(.+?):([1-9][0-9]{0,9})(?::[0-9]+)?:?")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "location", type=location, metavar="FILE:LINE", help="any line of a method or constructor"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the data")
    output.add_argument("--html", type=Path, metavar="OUT", help="write one self-contained page")


def run(arguments: Namespace) -> int:
    path, line = arguments.location
    setup = Setup(arguments)
    with _naming(path):
        document = SourceFile.read(path, arguments.encoding).document
        origin = Origin(path, Projects(Disk(arguments.encoding)))
        source = decode(document.source).removeprefix("\ufeff")
        selection = Selection(source, line, origin, setup.settings(path).java_of_comments)
        selection.require_member()
    explanation = selection.explain(setup.summarizer(path))
    if arguments.json:
        print(json.dumps(asdict(explanation)), flush=True)
    elif arguments.html:
        with _naming(arguments.html):
            _check_output(arguments.html, path)
            content = page(path.name, explanation, excerpt(source, explanation))
            arguments.html.write_text(content, encoding="utf-8")
    else:
        print_heat_map(explanation, excerpt(source, explanation))
    return 0


def location(text: str) -> tuple[Path, int]:
    if not (match := _LOCATION.fullmatch(text)):
        raise ArgumentTypeError(f"{text!r} needs a line number from 1, as in Inventory.java:20")
    return Path(match[1]), int(match[2])


def _check_output(output: Path, source: Path) -> None:
    names = output.name, os.path.realpath(output)
    is_java = any(name.lower().endswith(".java") for name in names)
    if is_java or (output.exists() and output.samefile(source)):
        raise HierarchyNetError("--html does not write to a Java file")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (HierarchyNetError, OSError) as error:
        raise HierarchyNetError(f"{path}: {cause_of(error)}") from error
