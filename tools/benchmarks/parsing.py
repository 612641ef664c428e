"""What tree-sitter alone takes for a tree of files, which no command that reads them can beat."""

import time

from tree_sitter import Parser

from hierarchynet.processes import in_processes, usable_cores
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import LANGUAGE

_FILES_PER_TASK = 50


def parse_all(folder):
    """Parses on every core and finds the members. Returns the seconds, and how many there are."""
    paths = sorted(folder.rglob("*.java"))
    tasks = (paths[i : i + _FILES_PER_TASK] for i in range(0, len(paths), _FILES_PER_TASK))
    start = time.perf_counter()
    count = sum(in_processes(_count_members, tasks, usable_cores(), ahead=8))
    return time.perf_counter() - start, count


def _count_members(paths):
    return sum(len(members(Parser(LANGUAGE).parse(path.read_bytes()))) for path in paths)
