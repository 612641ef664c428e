"""What `hnet doc` makes of one file. It prints and writes nothing, so any process can do it."""

import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from hierarchynet.errors import HierarchyNetError, cause_of
from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.disk import Disk, as_utf8
from hierarchynet.project.document import PACKAGE_INFO, Origin, ProjectDocument
from hierarchynet.project.projects import Projects
from hierarchynet.project.reading import read_package
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.misreads import is_misread, skipped_lines
from hierarchynet.writing.describing import describe
from hierarchynet.writing.summarizer import Description, Summarizer
from hnet_server.cli.changes import Versions
from hnet_server.cli.diff import creating_patch, patch, readable_diff
from hnet_server.cli.package_info import drafted_content
from hnet_server.cli.results import Coverage, Report
from hnet_server.cli.source_file import SourceFile
from hnet_server.cli.spelling import spellable
from hnet_server.ide.batch import Plan, edits_for, plan
from hnet_server.ide.changed import changed_declarations, counterparts
from hnet_server.ide.edits import spliced
from hnet_server.ide.exemptions import FileExemption, file_exemption, is_exempt
from hnet_server.ide.implicit_constructors import classes_with_none
from hnet_server.ide.problems import problems
from hnet_server.ide.targets import is_documented, is_own_api
from hnet_server.model_choice import ModelChoice
from hnet_server.settings import Settings


class Job(NamedTuple):
    path: Path
    settings: Settings
    versions: Versions | None = None  # with these, only what has changed is taken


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
    statistics: bool = False


@dataclass
class Outcome:
    path: Path
    is_new: bool = False
    findings: int = 0  # problems, or comments
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # which are no failures
    lines: list[str] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    coverage: dict[str, Coverage] = field(default_factory=dict)  # under its package
    exemption: FileExemption | None = None
    patch: bytes = b""
    rewrite: tuple[bytes | None, bytes] | None = None  # the content that was read, and the new one


class Documenter:
    """Loads each model when first needed. One that does not load raises; a bad file does not."""

    def __init__(self, options: Options, threads: int | None = None) -> None:
        self._options, self._threads = options, threads
        self._projects = Projects(options.disk)
        self._models: dict[ModelChoice, Future[Summarizer]] = {}

    @property
    def is_light(self) -> bool:
        """Whether a copy for each core is affordable: torch and CUDA take gigabytes a process."""
        models = ((choice, loading.result()) for choice, loading in self._models.items())
        return all(c.backend == "onnx" and model.backend.device == "cpu" for c, model in models)

    def __call__(self, job: Job) -> Outcome:
        """The first file is read and planned while the model loads."""
        model = None if self._options.check else self._model(job)
        outcome = self._outcome(job, model)
        if model:
            model.result()
        return outcome

    def _outcome(self, job: Job, model: Future[Summarizer] | None) -> Outcome:
        path, settings, versions = job
        outcome = Outcome(path)
        try:
            file = self._read(job, outcome)
            if path.suffix != ".java":
                raise HierarchyNetError("it is not a .java file")
            outcome.exemption = file_exemption(file.document, settings)
            if outcome.exemption == "generated":
                return outcome
            members = self._changed(file, versions) if versions else file.document.declarations
            if model:
                self._document(file, members, settings, model, outcome)
            else:
                self._check(file, members, settings, outcome)
            if self._options.add:
                outcome.notices += _implicit_constructors(file, members, settings, self._options)
        except (HierarchyNetError, OSError, UnicodeError) as error:
            outcome.failures.append(cause_of(error))
        return outcome

    def of_each(self, jobs: list[Job]) -> list[Outcome]:
        return list(map(self, jobs))

    def _read(self, job: Job, outcome: Outcome) -> SourceFile:
        """A check reads what would be committed. Writing can only change the file on disk."""
        path, settings, versions = job
        encoding, java = self._options.encoding, settings.java_of_comments
        if self._options.check and versions and versions.recorded is not None:
            return SourceFile.of(versions.recorded, encoding, java, path, self._projects)
        may_be_new = self._options.creates_package_info and path.name == PACKAGE_INFO
        outcome.is_new = may_be_new and not os.path.lexists(path)
        if outcome.is_new:
            content = drafted_content(path, encoding)
            return SourceFile.of(content, encoding, java, path, self._projects)
        return SourceFile.read(path, encoding, java, self._projects)

    def _changed(self, file: SourceFile, versions: Versions) -> list[Declaration]:
        def version(content: bytes) -> ProjectDocument:
            source = as_utf8(content, self._options.encoding)
            return ProjectDocument(source, document.java_version, Origin(document.origin.path))

        document = file.document
        latest = version(file.content if versions.recorded is None else versions.recorded)
        latest = document if latest.source == document.source else latest
        changed = changed_declarations(latest, list(map(version, versions.earlier)))
        return changed if latest is document else counterparts(changed, document)

    def _model(self, job: Job) -> Future[Summarizer]:
        if (choice := ModelChoice.of(job[1])) not in self._models:
            loader = ThreadPoolExecutor(1)
            self._models[choice] = loader.submit(choice.load, self._threads)
            loader.shutdown(wait=False)
        return self._models[choice]

    def _check(
        self, file: SourceFile, members: list[Declaration], settings: Settings, outcome: Outcome
    ) -> None:
        options, document = self._options, file.document
        self._plan(file, members, settings, outcome)  # names the members that cannot be checked
        wanted = replace(settings, report_stale_tags=True, report_missing_javadoc=options.add)
        found = problems(document, wanted, options.everything, members)
        outcome.reports = [Report.of(outcome.path, document, each) for each in found]
        outcome.findings = sum(each.severity != "hint" for each in outcome.reports)
        if options.statistics:
            asked = [
                each
                for each in members
                if not is_exempt(document, each, settings, "missing-javadoc")
                and (options.everything or is_own_api(document, each, settings.visibility))
            ]
            coverage = Coverage(sum(map(is_documented, asked)), len(asked))
            outcome.coverage = {read_package(document.tree.root_node): coverage} if asked else {}

    def _document(
        self,
        file: SourceFile,
        members: list[Declaration],
        settings: Settings,
        model: Future[Summarizer],
        outcome: Outcome,
    ) -> None:
        def spelled(member: Declaration, *, tags: Sequence[Tag] | None) -> Description:
            description = describe(file.document, member, model.result(), tags=tags)
            return spellable(description, file.document, member, file.codec)

        if file.codec is None and not all(map(str.isascii, settings.fixed_tags)):
            raise HierarchyNetError("fixedTags is not ASCII: name the encoding with --encoding")
        todo = self._plan(file, members, settings, outcome)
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

    def _plan(
        self, file: SourceFile, members: list[Declaration], settings: Settings, outcome: Outcome
    ) -> Plan:
        """A check reads the comments as an update does, but only needs the members that fail."""
        options, document = self._options, file.document
        misread = (each for each in members if is_misread(document, each))
        todo = plan(
            document,
            settings,
            add=options.add,
            update=options.update or options.check,
            everything=options.everything,
            among=misread if options.check else members,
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


def _implicit_constructors(
    file: SourceFile, members: list[Declaration], settings: Settings, options: Options
) -> list[str]:
    visibility = "private" if options.everything else settings.visibility
    starts = {each.start for each in members}
    return [
        f"line {file.line_of(each.name_node.start_byte)}: doclint wants a comment on the implicit "
        f"constructor of '{each.name}', so declare one"
        for each in classes_with_none(file.document, visibility)
        if each.start in starts and not is_exempt(file.document, each, settings, "missing-javadoc")
    ]
