"""`hnet doc`: writes, updates and checks the comments of files and trees."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from hierarchynet.errors import HierarchyNetError
from hierarchynet.java.members import Member
from hierarchynet.runtime.summarizer import Description, Summarizer
from hnet_server.cli.diff import print_diff
from hnet_server.cli.files import replace_content
from hnet_server.cli.search import java_files
from hnet_server.cli.setup import Setup
from hnet_server.cli.source_file import SourceFile
from hnet_server.cli.spelling import spellable
from hnet_server.cli.terminal import complain, say
from hnet_server.flags import add_writing_flags
from hnet_server.ide.batch import Plan, edit_for, plan
from hnet_server.ide.edits import spliced
from hnet_server.ide.problems import problems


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
        help="take every method and constructor, whatever its visibility, and overrides too",
    )
    scope.add_argument(
        "--existing",
        action="store_true",
        help="update or check existing comments only, and leave members with none alone",
    )
    add_writing_flags(parser)


def run(arguments: Namespace) -> int:
    command = _Command(arguments)
    paths = list(java_files(arguments.paths, lambda error: command.report(error.filename, error)))
    with tqdm(paths, unit="file", leave=False, disable=None, dynamic_ncols=True) as progress:
        for path in progress:
            command.process(path)
    sys.stdout.flush()
    print(command.total(len(paths)), file=sys.stderr)
    return 1 if command.failures or (arguments.check and command.findings) else 0


class _Command:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments, self._setup = arguments, Setup(arguments)
        self.findings = self.files = self.failures = 0

    def process(self, path: Path) -> None:
        # A model that does not load ends the run. A bad file does not.
        summarizer = None if self._arguments.check else self._setup.summarizer(path)
        with self._reporting(path):
            file = SourceFile.read(path, self._arguments.encoding)
            if path.suffix != ".java":
                raise HierarchyNetError("it is not a .java file")
            found = self._write(path, file, summarizer) if summarizer else self._check(path, file)
            self.findings += found
            self.files += bool(found)

    def report(self, path: Path, problem: Exception | str) -> None:
        complain(f"{path}: {getattr(problem, 'strerror', None) or problem}")
        self.failures += 1

    def total(self, searched: int) -> str:
        if self._arguments.check:
            return f"{self.findings} problem(s) in {self.files} of {searched} file(s)"
        outcome = "written" if self._arguments.write else "proposed"
        hint = "; --write applies them" if self.findings and not self._arguments.write else ""
        return f"{self.findings} comment(s) {outcome} in {self.files} file(s){hint}"

    @contextmanager
    def _reporting(self, path: Path) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except (HierarchyNetError, OSError, UnicodeError) as error:
            self.report(path, error)

    def _check(self, path: Path, file: SourceFile) -> int:
        self._plan(path, file, update=False)  # names the members that cannot be checked
        settings = replace(
            self._setup.settings(path),
            report_stale_tags=True,
            report_missing_javadoc=not self._arguments.existing,
        )
        found = list(problems(file.document, settings, everything=self._arguments.all))
        for problem in found:
            say(f"{path}:{file.line_of(problem.start)}: {problem.message}")
        return len(found)

    def _write(self, path: Path, file: SourceFile, summarizer: Summarizer) -> int:
        def describe(member: Member, *notes: Any, **options: Any) -> Description:
            return spellable(summarizer.describe(member, *notes, **options), member, file.codec)

        todo = self._plan(path, file, update=self._arguments.update or self._arguments.existing)
        settings = self._setup.settings(path)
        if edits := [edit_for(file.document, each, settings, describe) for each in todo.members]:
            if self._arguments.write:
                replace_content(path, file.content, spliced(file.content, file.changes(edits)))
            else:
                print_diff(path, file, edits)
        return len(edits)

    def _plan(self, path: Path, file: SourceFile, *, update: bool) -> Plan:
        todo = plan(
            file.document,
            self._setup.settings(path),
            add=not self._arguments.existing,
            update=update,
            everything=self._arguments.all,
        )
        for member in todo.misread:
            line = file.line_of(member.start)
            self.report(path, f"line {line} is skipped: the code there or before does not parse")
        for problem in todo.undecided:
            self.report(path, f"line {file.line_of(problem.start)} is left: {problem.message}")
        return todo
