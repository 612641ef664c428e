"""Adds and updates the comments of a whole file, for the editor and the command alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hierarchynet.java.commented import Note
from hierarchynet.java.document import Document
from hierarchynet.java.members import Member, Tag
from hierarchynet.java.misreads import is_misread
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.actions import Action
from hnet_server.ide.edits import Edit
from hnet_server.ide.problems import Problem, stale_tags
from hnet_server.ide.revision import Revision
from hnet_server.ide.targets import is_documented, is_own_api
from hnet_server.ide.written import Written
from hnet_server.settings import Settings


class Describe(Protocol):
    def __call__(
        self, member: Member, notes: Iterable[Note], *, tags: Sequence[Tag] | None
    ) -> Description: ...


@dataclass
class Plan:
    members: list[Member] = field(default_factory=list)  # each gets one edit
    misread: list[Member] = field(default_factory=list)  # unsafe to touch
    undecided: list[Problem] = field(default_factory=list)  # stale tags left to a person


def plan(
    document: Document,
    settings: Settings,
    *,
    add: bool = True,
    update: bool = False,
    everything: bool = False,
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
            revision = Revision.of(written, member)
            stale = list(stale_tags(written, member, revision.comparison))
            if revision.changes_anything and (stale or is_wanted(member)):
                todo.members.append(member)
            starts = {written.offset(block.start) for block in revision.comparison.undecided}
            todo.undecided += [problem for problem in stale if problem.start in starts]
    return todo


def edit_for(document: Document, member: Member, settings: Settings, describe: Describe) -> Edit:
    """Writes or updates the comment of one of a plan's members."""
    action = Action("update" if is_documented(member) else "generate")
    description = Description("", [])
    if (tags := action.wanted(document, member)) is not None:
        description = describe(member, document.notes_beside(member), tags=tags)
    return action.edit(document, member, description, settings)
