"""Adds and updates the comments of a whole file, for the editor and the command alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hierarchynet.javadoc.tag_extent import extent_of
from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.inheritance import overrides
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.misreads import is_misread
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.actions import Action, proved_update
from hnet_server.ide.comparison import Comparison
from hnet_server.ide.edits import Edit
from hnet_server.ide.exemptions import is_exempt
from hnet_server.ide.problems import problem_of, stale_tags
from hnet_server.ide.prose import stale_prose
from hnet_server.ide.reports import Problem
from hnet_server.ide.targets import is_documented, is_own_api, is_visible
from hnet_server.ide.written import Written
from hnet_server.settings import Settings


class Describe(Protocol):
    def __call__(self, member: Declaration, *, tags: Sequence[Tag] | None) -> Description: ...


@dataclass
class Plan:
    members: list[Declaration] = field(default_factory=list)  # each gets a new comment
    updates: list[tuple[Declaration, Action]] = field(default_factory=list)
    dropped: list[Problem] = field(default_factory=list)  # with the text that an update takes away
    renamed: list[Problem] = field(default_factory=list)  # with the old and the new name
    undecided: list[Problem] = field(default_factory=list)  # what is stale, and left to a person
    # Those that get no comment.
    misread: list[Declaration] = field(default_factory=list)  # unsafe to touch
    hidden: int = 0  # less visible than the settings ask for
    inheriting: int = 0
    exempt: int = 0


def plan(
    document: ProjectDocument,
    settings: Settings,
    *,
    add: bool = True,
    update: bool = False,
    everything: bool = False,
    among: Iterable[Declaration] | None = None,
) -> Plan:
    """Takes what `visibility` names, or `everything`. Any stale comment is updated."""
    todo = Plan()
    for member in document.declarations if among is None else among:
        if not is_documented(member):
            if add and is_exempt(document, member, settings, "missing-javadoc"):
                todo.exempt += 1
            elif add:
                _plan_comment(todo, document, member, None if everything else settings.visibility)
        elif update and is_misread(document, member):
            todo.misread.append(member)
        elif update and (written := Written.above(document, member)):
            comparison = Comparison(written, member, looks_back=True)
            if not is_exempt(document, member, settings, "stale-tags"):
                _plan_update(todo, comparison, None if everything else settings.visibility)
            is_checked = not is_exempt(document, member, settings, "stale-prose")
            if settings.report_stale_prose and is_checked:
                todo.undecided += (each.problem for each in stale_prose(written, member))
    return todo


def edits_for(
    document: ProjectDocument, todo: Plan, settings: Settings, describe: Describe
) -> list[Edit]:
    """Carries a plan out. The edits are in source order."""
    edits = []
    for member, action in [*((each, Action("generate")) for each in todo.members), *todo.updates]:
        description = Description("", [])
        if (tags := action.wanted(document, member)) is not None:
            description = describe(member, tags=tags)
        edits.append(action.edit(document, member, description, settings))
    return sorted(edits)


def _plan_comment(
    todo: Plan, document: ProjectDocument, member: Declaration, visibility: str | None
) -> None:
    """With no `visibility`, it takes everything."""
    if visibility and not is_visible(member, visibility):
        todo.hidden += 1
    elif visibility and overrides(document, member):
        todo.inheriting += 1
    elif is_misread(document, member):
        todo.misread.append(member)
    elif overrides(document, member):
        todo.updates.append((member, Action("inherit")))
    else:
        todo.members.append(member)


def _plan_update(todo: Plan, comparison: Comparison, visibility: str | None) -> None:
    written, stale = comparison.written, list(stale_tags(comparison))
    member = comparison.member
    is_wanted = stale or not visibility or is_own_api(written.document, member, visibility)
    if is_wanted and (action := proved_update(comparison)):
        todo.updates.append((member, action))
    mended = set()
    for fault in comparison.faults:
        if fault.proved:
            mended.add(problem := problem_of(fault, written))
        if fault.proved and fault.proved.fate == "drop":
            end = extent_of(written.layout, fault.block).rest
            text = " ".join(written.layout.bare[fault.block.start : end].split())
            todo.dropped.append(problem._replace(message=text))
        elif fault.proved and fault.proved.fate == "rename":
            change = f"'{fault.block.label}' to '{fault.proved.name}'"
            todo.renamed.append(problem._replace(message=change))
    todo.undecided += [problem for problem in stale if problem.is_false and problem not in mended]
