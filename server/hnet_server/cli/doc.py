"""`hnet doc`: writes, updates and checks the comments of files and trees."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from hierarchynet.errors import HierarchyNetError, cause_of
from hierarchynet.processes import in_processes, usable_cores
from hierarchynet.project.disk import Disk
from hierarchynet.project.files import java_files
from hnet_server.cli.doc_file import Documenter, Job, Options, Outcome
from hnet_server.cli.files import replace_content
from hnet_server.cli.package_info import missing_package_infos
from hnet_server.cli.setup import Setup
from hnet_server.cli.terminal import complain, progress, say
from hnet_server.flags import add_writing_flags

_MAX_WORKERS = 8  # each holds a model
_TASKS_AHEAD = 32  # for each worker, so that one long file holds up no other worker
_FILES_PER_CHECK = 16  # in one task, as handing over a file costs a good part of checking it
_TRIAL_SECONDS = 0.25  # of work in this process, which tells how long the rest will take
_SECONDS_WORTH_SHARING = 2.0
_LINK_IS_LEFT = "it is a link to other Java code, which is changed only if you name the link"
_NOTHING_TO_CHECK = (
    "there is no Java file to check; what is hidden, ignored or in a submodule must be named"
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", type=Path, nargs="+", metavar="PATH", help="files or folders")
    outcome = parser.add_mutually_exclusive_group()
    outcome.add_argument("--write", action="store_true", help="change the files; print no diff")
    outcome.add_argument(
        "--check", action="store_true", help="list missing comments and stale tags; fail if any"
    )
    parser.add_argument(
        "--update", action="store_true", help="also bring existing comments' tags up to date"
    )
    scope = parser.add_mutually_exclusive_group()
    scope.add_argument(
        "--all",
        action="store_true",
        help="take every declaration, whatever its visibility, and let overrides say {@inheritDoc}",
    )
    scope.add_argument(
        "--existing",
        action="store_true",
        help="update or check existing comments only, and leave members with none alone",
    )
    parser.add_argument(
        "--package-info", action="store_true", help="create package-info.java where there is none"
    )
    add_writing_flags(parser)


def run(arguments: Namespace) -> int:
    """Every file sees the others as they were, or comments of this run would travel among them."""
    is_one_file = len(arguments.paths) == 1 and not os.path.isdir(arguments.paths[0])
    if is_one_file or not arguments.write:
        return _run(arguments, Disk(arguments.encoding))
    with TemporaryDirectory(prefix="hnet-originals-") as originals:
        return _run(arguments, Disk(arguments.encoding, Path(originals)))


def _run(arguments: Namespace, disk: Disk) -> int:
    options = Options(
        check=arguments.check,
        write=arguments.write,
        add=not arguments.existing,
        update=arguments.update or arguments.existing,
        everything=arguments.all,
        creates_package_info=arguments.package_info and not arguments.existing,
        encoding=arguments.encoding,
        is_terminal=sys.stdout.isatty(),
        disk=disk,
    )
    tally, setup = _Tally(disk), Setup(arguments)
    on_link = None if options.check else partial(tally.fail, cause=_LINK_IS_LEFT)
    paths = list(java_files(arguments.paths, tally.fail, on_link))
    if options.check and not paths:
        raise HierarchyNetError(_NOTHING_TO_CHECK)
    if options.creates_package_info:
        paths += list(missing_package_infos(paths, options.encoding))
    with (
        closing(_outcomes(paths, setup, options)) as outcomes,
        progress(len(paths)) as advance,
    ):
        for outcome in outcomes:
            tally.carry_out(outcome)
            advance()
    print(tally.total(options, len(paths)), file=sys.stderr)
    return 1 if tally.failures or (options.check and (tally.findings or setup.has_problems)) else 0


def _outcomes(
    paths: Sequence[Path], setup: Setup, options: Options
) -> Generator[Outcome, None, None]:
    """Starts in this process, and moves to one for each core if enough work is left."""
    jobs = ((path, setup.settings(path)) for path in paths)
    documenter, start = Documenter(options), 0.0
    for timed, job in enumerate(jobs):
        yield documenter(job)
        start = start or monotonic()  # the first file's time is mostly the model's loading
        spent, left = monotonic() - start, len(paths) - timed - 1
        is_long = spent >= _TRIAL_SECONDS and spent * left >= _SECONDS_WORTH_SHARING * timed
        workers = min(usable_cores(), _MAX_WORKERS, left)
        if is_long and workers > 1 and documenter.is_light:
            yield from _shared_out(jobs, options, workers)


def _shared_out(jobs: Iterator[Job], options: Options, workers: int) -> Iterator[Outcome]:
    size = _FILES_PER_CHECK if options.check else 1
    tasks = iter(lambda: list(islice(jobs, size)), [])
    work = Documenter(options, threads=1).of_each
    with closing(in_processes(work, tasks, workers, _TASKS_AHEAD)) as results:
        yield from chain.from_iterable(results)


class _Tally:
    """Prints and writes in the files' order, and counts."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self.findings = self.files = self.failures = 0

    def carry_out(self, outcome: Outcome) -> None:
        for failure in outcome.failures:
            self.fail(outcome.path, failure)
        if outcome.rewrite:
            try:
                self._disk.keep_original(outcome.path, outcome.rewrite[0] or b"")
                replace_content(outcome.path, *outcome.rewrite)
            except (HierarchyNetError, OSError) as error:
                self.fail(outcome.path, cause_of(error))
                return
        for notice in outcome.notices:
            complain(f"{outcome.path}: {notice}")
        if outcome.lines:
            say(*outcome.lines)
        sys.stdout.buffer.write(outcome.patch)
        sys.stdout.flush()
        self.findings += outcome.findings
        self.files += bool(outcome.findings)

    def fail(self, path: Path, cause: str) -> None:
        complain(f"{path}: {cause}")
        self.failures += 1

    def total(self, options: Options, searched: int) -> str:
        if options.check:
            return f"{self.findings} problem(s) in {self.files} of {searched} file(s)"
        outcome = "written" if options.write else "proposed"
        hint = "; --write applies them" if self.findings and not options.write else ""
        return f"{self.findings} comment(s) {outcome} in {self.files} file(s){hint}"
