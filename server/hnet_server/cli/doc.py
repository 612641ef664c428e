"""`hnet doc`: writes, updates and checks the comments of files and trees."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from hierarchynet.errors import HierarchyNetError
from hierarchynet.processes import in_processes, usable_cores
from hierarchynet.project.disk import Disk
from hnet_server.cli.doc_file import Documenter, Job, Options, Outcome
from hnet_server.cli.formats import FORMATS
from hnet_server.cli.package_info import missing_package_infos
from hnet_server.cli.selection import Selection, Selector, is_under_pre_commit
from hnet_server.cli.setup import Setup
from hnet_server.cli.tally import Tally
from hnet_server.cli.terminal import complain, progress
from hnet_server.flags import add_exemption_flags, add_writing_flags
from hnet_server.globs import is_excluded
from hnet_server.ide.file_kinds import is_in_test_sources

_MAX_WORKERS = 8  # each holds a model
_TASKS_AHEAD = 32  # for each worker, so that one long file holds up no other worker
_FILES_PER_CHECK = 16  # in one task, as handing over a file costs a good part of checking it
_TRIAL_SECONDS = 0.25  # of work in this process, which tells how long the rest will take
_SECONDS_WORTH_SHARING = 2.0
_LINK_IS_LEFT = "it is a link to other Java code, which is changed only if you name the link"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", type=Path, nargs="*", metavar="PATH", help="files or folders")
    parser.set_defaults(usage_error=parser.error)
    outcome = parser.add_mutually_exclusive_group()
    outcome.add_argument("--write", action="store_true", help="change the files; print no diff")
    outcome.add_argument(
        "--check", action="store_true", help="list missing and stale comments; fail if any"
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
    parser.add_argument(
        "--since", metavar="REV", help="take only the declarations that changed since this commit"
    )
    parser.add_argument(
        "--staged", action="store_true", help="take only the declarations with staged changes"
    )
    parser.add_argument("--format", choices=FORMATS, help="what --check prints; default: text")
    parser.add_argument(
        "--statistics", action="store_true", help="with --check, also give coverage by package"
    )
    add_exemption_flags(parser)
    add_writing_flags(parser)


def run(arguments: Namespace) -> int:
    """Every file sees the others as they were, or comments of this run would travel among them."""
    if (arguments.format or arguments.statistics) and not arguments.check:
        arguments.usage_error("--format and --statistics need --check")
    if not (arguments.paths or arguments.staged or arguments.since is not None):
        arguments.usage_error("name a PATH, or give --since or --staged")
    arguments.paths = arguments.paths or [Path()]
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
        statistics=arguments.statistics,
    )
    tally, setup = Tally(options, arguments.format or "text"), Setup(arguments, arguments.paths)
    jobs = _jobs(arguments, options, setup, tally)
    with closing(_outcomes(jobs, options)) as outcomes, progress(len(jobs)) as advance:
        for outcome in outcomes:
            tally.carry_out(outcome)
            advance()
    tally.finish()
    has_findings = options.check and (tally.findings or setup.has_problems)
    return 1 if tally.results.failures or has_findings else 0


def _jobs(arguments: Namespace, options: Options, setup: Setup, tally: Tally) -> list[Job]:
    """A test that a person names is asked for comments. One that a hook names is not."""
    files = _selection(arguments, options, tally)
    is_routine = arguments.staged or arguments.since is not None or is_under_pre_commit()
    tally.named = named = set() if is_routine else set(arguments.paths)
    tests = {p for p in named if is_in_test_sources(p) or not os.path.isdir(p)}
    jobs = []
    for path, versions in files.items():
        settings = setup.settings(path, for_writing=not options.check)
        if tests and arguments.skip_tests is None and not tests.isdisjoint((path, *path.parents)):
            settings = replace(settings, skip_tests=False)
        if is_excluded(path, settings.exclude):
            tally.spare(path, "excluded")
        else:
            jobs.append(Job(path, settings, versions))
    if options.check and not (jobs or is_routine):
        raise HierarchyNetError("there is no Java file to check, as all are excluded")
    if options.creates_package_info:
        new = missing_package_infos([job.path for job in jobs], options.encoding)
        jobs += [Job(path, setup.settings(path, for_writing=not options.check)) for path in new]
    return jobs


def _selection(arguments: Namespace, options: Options, tally: Tally) -> Selection:
    """`--since` wins, so that it can be added to a hook's `--staged`."""
    on_link = None if options.check else partial(tally.fail, cause=_LINK_IS_LEFT)
    selector = Selector(tally.fail, on_link, needs_a_file=options.check)
    if arguments.since is not None:
        files = selector.since(arguments.paths, arguments.since)
    elif arguments.staged:
        files = selector.staged(arguments.paths)
    else:
        return selector.whole(arguments.paths)
    if not files:
        complain("no Java file has changed")
    return files


def _outcomes(all_jobs: Sequence[Job], options: Options) -> Generator[Outcome, None, None]:
    """Starts in this process, and moves to one for each core if enough work is left."""
    jobs = iter(all_jobs)
    documenter, start = Documenter(options), 0.0
    for timed, job in enumerate(jobs):
        yield documenter(job)
        start = start or monotonic()  # the first file's time is mostly the model's loading
        spent, left = monotonic() - start, len(all_jobs) - timed - 1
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
