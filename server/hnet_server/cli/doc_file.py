"""What `hnet doc` makes of one file. It prints and writes nothing, so any process can do it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from hierarchynet.errors import HierarchyNetError, cause_of
from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.disk import Disk
from hierarchynet.project.document import PACKAGE_INFO
from hierarchynet.project.projects import Projects
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.misreads import is_misread, skipped_lines
from hierarchynet.writing.describing import describe
from hierarchynet.writing.summarizer import Description, Summarizer
from hnet_server.cli.diff import creating_patch, patch, readable_diff
from hnet_server.cli.package_info import drafted_content
from hnet_server.cli.source_file import SourceFile
from hnet_server.cli.spelling import spellable
from hnet_server.ide.batch import Plan, edits_for, plan
from hnet_server.ide.edits import spliced
from hnet_server.ide.implicit_constructors import classes_with_none
from hnet_server.ide.problems import problems
from hnet_server.model_choice import ModelChoice
from hnet_server.settings import Settings

Job = tuple[Path, Settings]


class Options(NamedTuple):
    check: bool
    write: bool
    add: bool
    update: bool
    everything: bool
    creates_package_info: bool
    encoding: str | None
    is_terminal: bool
    disk: Disk


@dataclass
class Outcome:
    path: Path
    is_new: bool = False
    findings: int = 0  # problems, or comments
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # which are no failures
    lines: list[str] = field(default_factory=list)
    patch: bytes = b""
    rewrite: tuple[bytes | None, bytes] | None = None  # the content that was read, and the new one


class Documenter:
    """Loads each model when first needed. One that does not load raises; a bad file does not."""

    def __init__(self, options: Options, threads: int | None = None) -> None:
        self._options, self._threads = options, threads
        self._projects = Projects(options.disk)
        self._models: dict[ModelChoice, Summarizer] = {}

    @property
    def is_light(self) -> bool:
        """Whether a copy for each core is affordable: torch and CUDA take gigabytes a process."""
        models = self._models.items()
        return all(c.backend == "onnx" and model.backend.device == "cpu" for c, model in models)

    def __call__(self, job: Job) -> Outcome:
        path, settings = job
        summarizer = None if self._options.check else self._summarizer(job)
        outcome = Outcome(path)
        try:
            file = self._read(path, settings, outcome)
            if path.suffix != ".java":
                raise HierarchyNetError("it is not a .java file")
            if summarizer:
                self._document(file, settings, summarizer, outcome)
            else:
                self._check(file, settings, outcome)
            if self._options.add:
                outcome.notices += _implicit_constructors(file, settings, self._options)
        except (HierarchyNetError, OSError, UnicodeError) as error:
            outcome.failures.append(cause_of(error))
        return outcome

    def of_each(self, jobs: list[Job]) -> list[Outcome]:
        return list(map(self, jobs))

    def _read(self, path: Path, settings: Settings, outcome: Outcome) -> SourceFile:
        encoding, java = self._options.encoding, settings.java_of_comments
        may_be_new = self._options.creates_package_info and path.name == PACKAGE_INFO
        outcome.is_new = may_be_new and not os.path.lexists(path)
        if outcome.is_new:
            content = drafted_content(path, encoding)
            return SourceFile.of(content, encoding, java, path, self._projects)
        return SourceFile.read(path, encoding, java, self._projects)

    def _summarizer(self, job: Job) -> Summarizer:
        path, settings = job
        if (choice := ModelChoice.of(settings)) not in self._models:
            self._projects.start_listing(path, settings.java_of_comments)
            self._models[choice] = choice.load(self._threads)
        return self._models[choice]

    def _check(self, file: SourceFile, settings: Settings, outcome: Outcome) -> None:
        self._plan(file, settings, outcome)  # names the members that cannot be checked
        wanted = replace(settings, report_stale_tags=True, report_missing_javadoc=self._options.add)
        outcome.lines = [
            f"{outcome.path}:{file.line_of(problem.start)}: {problem.message}"
            for problem in problems(file.document, wanted, self._options.everything)
        ]
        outcome.findings = len(outcome.lines)

    def _document(
        self, file: SourceFile, settings: Settings, summarizer: Summarizer, outcome: Outcome
    ) -> None:
        def spelled(member: Declaration, *, tags: Sequence[Tag] | None) -> Description:
            description = describe(file.document, member, summarizer, tags=tags)
            return spellable(description, member, file.codec)

        todo = self._plan(file, settings, outcome)
        edits = edits_for(file.document, todo, settings, spelled)
        if not edits:
            return
        changes = file.changes(edits)
        if self._options.write:
            outcome.rewrite = (
                None if outcome.is_new else file.content,
                spliced(file.content, changes),
            )
        elif outcome.is_new:
            outcome.patch = creating_patch(outcome.path, spliced(file.content, changes))
        elif self._options.is_terminal:
            outcome.lines = readable_diff(outcome.path, file.document.source, edits)
        else:
            outcome.patch = patch(outcome.path, file.content, changes)
        outcome.findings = len(edits)
        outcome.notices = [
            f"line {file.line_of(each.start)} drops '{each.message}'" for each in todo.dropped
        ]
        outcome.notices += [
            f"line {file.line_of(each.start)} renames {each.message}" for each in todo.renamed
        ]

    def _plan(self, file: SourceFile, settings: Settings, outcome: Outcome) -> Plan:
        """A check reads the comments as an update does, but only needs the members that fail."""
        options, document = self._options, file.document
        misread = (each for each in document.declarations if is_misread(document, each))
        todo = plan(
            document,
            settings,
            add=options.add,
            update=options.update or options.check,
            everything=options.everything,
            among=misread if options.check else None,
        )
        outcome.failures += [
            f"line {line} is skipped: the code there or before does not parse"
            for line in skipped_lines(document, todo.misread)
        ]
        outcome.failures += [
            f"line {file.line_of(problem.start)} is left: {problem.message}"
            for problem in todo.undecided
        ]
        return todo


def _implicit_constructors(file: SourceFile, settings: Settings, options: Options) -> list[str]:
    visibility = "private" if options.everything else settings.visibility
    return [
        f"line {file.line_of(each.name_node.start_byte)}: doclint wants a comment on the implicit "
        f"constructor of '{each.name}', so declare one"
        for each in classes_with_none(file.document, visibility)
    ]
