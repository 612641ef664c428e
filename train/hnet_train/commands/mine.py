"""`hnet-train mine`."""

import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hierarchynet.text.printable import printable
from hnet_train.commands.arguments import positive
from hnet_train.corpus.mine import MiningRules, mine
from hnet_train.corpus.skips import Skips
from hnet_train.corpus.sources import Source
from hnet_train.corpus.store import SPLITS


def add_arguments(parser: ArgumentParser) -> None:
    source = "[NAME=]PATH"
    parser.add_argument("train", nargs="*", metavar=source, help="folders, files or repositories")
    for split in ("valid", "test"):
        parser.add_argument(f"--{split}", nargs="+", action="extend", default=[], metavar=source)
    parser.add_argument("--out", type=Path, required=True, help="a new folder for the corpus")
    parser.add_argument("--keep-copyleft", action="store_true", help="keep GPL and like files")
    parser.add_argument(
        "--exclude",
        metavar="REGEX",
        help="skip training files whose text up to the package's name matches",
    )
    parser.add_argument("--workers", type=positive, help="processes (default: one a core)")


def run(arguments: Namespace) -> None:
    sources = [_source(given, split) for split in SPLITS for given in getattr(arguments, split)]
    if not sources:
        raise HierarchyNetError("name at least one folder or git repository to mine")
    try:
        excluded = re.compile(arguments.exclude) if arguments.exclude else None
    except re.error as error:
        raise HierarchyNetError(f"--exclude is not a regular expression: {error}") from error
    rules = MiningRules(not arguments.keep_copyleft, excluded)
    skipped = Skips()
    records = mine(sources, arguments.out, rules, skipped, arguments.workers)
    for line in skipped.lines():
        print(line)
    for record in records:
        print(
            f"{record.examples:>8}  {record.split:<5}  {printable(record.name)} ({record.licence})"
        )
    kinds = sum((Counter(record.described) for record in records), Counter[str]())
    for kind, count in sorted(kinds.items()):
        print(f"{count:>8}  {kind} comments")
    print(f"{sum(record.overrides for record in records):>8}  methods that override")
    print(f"{sum(record.examples for record in records):>8}  methods in {arguments.out}")


def _source(given: str, split: str) -> Source:
    if "=" in given and not Path(given).exists():
        name, path = given.split("=", 1)
        return Source(name, Path(path), split)
    return Source(Path(given).resolve().name.removesuffix(".git"), Path(given), split)
