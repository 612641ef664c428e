"""Prints the table of docs/speed.md, which also says how each row is measured."""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

from tools.benchmarks.table import heading, machine
from tools.benchmarks.workload import Workload

# Modules, imported in turn, so that torch is not in the process before it is needed.
SECTIONS = ("protocol", "library", "peers", "command", "trainer", "growth")


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks", description=__doc__)
    parser.add_argument("folder", type=Path, help="Java files, in UTF-8")
    parser.add_argument("--jdk-sources", type=Path, metavar="ZIP", help="a JDK's src.zip")
    parser.add_argument("--gguf", type=Path, metavar="FILE", help="the peer, for llama.cpp")
    parser.add_argument("--ctranslate2", type=Path, metavar="FOLDER", help="the peer, converted")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the amount of work")
    options = parser.parse_args(argv)
    if not any(options.folder.rglob("*.java")):
        parser.error(f"{options.folder} has no .java files")

    with tempfile.TemporaryDirectory() as scratch:
        workload = Workload(options, Path(scratch))
        print(machine(), flush=True)
        for name in options.only:
            print(heading(name))
            for row in import_module(f"tools.benchmarks.{name}").rows(workload):
                print(row, flush=True)


if __name__ == "__main__":
    main()
