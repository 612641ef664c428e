"""Adds and updates the comments of a whole file, for the editor and the command alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hierarchynet.java.commented import Note
from hierarchynet.java.document import Document
from hierarchynet.java.members import Member, Tag
from hierarchynet.java.misreads import is_misread
from hierarchynet.java.tag_extent import extent_of
from hierarchynet.project.history import History
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.actions import Action, proved_update
from hnet_server.ide.comparison import Comparison
from hnet_server.ide.edits import Edit
from hnet_server.ide.problems import Problem, problem_of, stale_tags
from hnet_server.ide.targets import is_documented, is_own_api
from hnet_server.ide.written import Written
from hnet_server.settings import Settings


class Describe(Protocol):
    def __call__(
        self, member: Member, notes: Iterable[Note], *, tags: Sequence[Tag] | None
    ) -> Description: ...


@dataclass
class Plan:
    members: list[Member] = field(default_factory=list)  # each gets a new comment
    updates: list[tuple[Member, Action]] = field(default_factory=list)
    dropped: list[Problem] = field(default_factory=list)  # with the text that an update takes away
    misread: list[Member] = field(default_factory=list)  # unsafe to touch
    undecided: list[Problem] = field(default_factory=list)  # stale tags left to a person


def plan(
    document: Document,
    settings: Settings,
    *,
    add: bool = True,
    update: bool = False,
    everything: bool = False,
    history: History | None = None,
    among: Iterable[Member] | None = None,
) -> Plan:
    """Takes the members that `visibility` names, or `everything`. Any stale comment is updated."""

    def is_wanted(member: Member) -> bool:
        return everything or is_own_api(member, settings.visibility)

    todo = Plan()
    for member in document.declarations if among is None else among:
        if not is_documented(member):
            if add and not member.is_type and is_wanted(member):
                (todo.misread if is_misread(document, member) else todo.members).append(member)
        elif update and is_misread(document, member):
            todo.misread.append(member)
        elif update and (written := Written.above(document, member)):
            _plan_update(todo, Comparison(written, member, history), is_wanted(member))
    return todo


def edits_for(document: Document, todo: Plan, settings: Settings, describe: Describe) -> list[Edit]:
    """Carries a plan out. The edits are in source order."""
    edits = []
    for member, action in [*((each, Action("generate")) for each in todo.members), *todo.updates]:
        description = Description("", [])
        if (tags := action.wanted(document, member)) is not None:
            description = describe(member, document.notes_beside(member), tags=tags)
        edits.append(action.edit(document, member, description, settings))
    return sorted(edits)


def _plan_update(todo: Plan, comparison: Comparison, is_wanted: bool) -> None:
    written, stale = comparison.written, list(stale_tags(comparison))
    if (stale or is_wanted) and (action := proved_update(comparison)):
        todo.updates.append((comparison.member, action))
    mended = set()
    for fault in comparison.faults:
        if fault.proved:
            mended.add(problem := problem_of(fault, written))
        if fault.proved and fault.proved.fate == "drop":
            end = extent_of(written.layout, fault.block).rest
            text = " ".join(written.layout.bare[fault.block.start : end].split())
            todo.dropped.append(problem._replace(message=text))
    todo.undecided += [problem for problem in stale if problem.is_false and problem not in mended]
