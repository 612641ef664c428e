"""What can be done to one declaration's comment, and the edits that do it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Literal

from hierarchynet.claims.model import Rewrite
from hierarchynet.javadoc.layout import Block
from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.inheritance import has_contract, overrides
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.comments import inheriting_comment, new_comment, new_tags
from hnet_server.ide.comparison import Comparison
from hnet_server.ide.edits import Edit
from hnet_server.ide.mends import Mend
from hnet_server.ide.problems import omitted_parameters, problem_of, problems_of
from hnet_server.ide.prose import remarks, rewrite_edit, title_of
from hnet_server.ide.reports import Problem
from hnet_server.ide.revision import Revision
from hnet_server.ide.summary import summary_edit, summary_span
from hnet_server.ide.targets import needs_comment
from hnet_server.ide.update import update_edit
from hnet_server.ide.written import Written
from hnet_server.settings import Settings

_UPDATE = "Update Javadoc"
_MOST_QUESTIONS = 4


@dataclass(frozen=True)
class Action:
    verb: Literal["generate", "summarize", "inherit", "update", "replace", "reword"]
    mends: tuple[Mend, ...] = ()  # for an update
    sentence: str = ""  # for a replacement
    rewrite: Rewrite | None = None  # of one clause

    def wanted(self, document: ProjectDocument, member: Declaration) -> list[Tag] | None:
        """The tags to have described beside a summary; None if the model is not needed."""
        if self.verb == "update":
            revision = Revision.of(_written(document, member), member, self.mends)
            return revision.wanted if revision.needs_model else None
        if self.verb == "generate":
            return new_tags(document, member)
        return [] if self.verb == "summarize" else None

    def edit(
        self,
        document: ProjectDocument,
        member: Declaration,
        description: Description,
        settings: Settings,
    ) -> Edit:
        if self.verb == "update":
            revision = Revision.of(_written(document, member), member, self.mends)
            return update_edit(revision, description, settings)
        if self.verb == "replace":
            return summary_edit(_written(document, member), self.sentence, settings)
        if self.rewrite:
            return rewrite_edit(_written(document, member), self.rewrite, settings)
        if self.verb == "inherit":
            return inheriting_comment(document, member, settings)
        return new_comment(document, member, description, settings)


@dataclass(frozen=True)
class Offer:
    title: str
    action: Action
    fixes: list[Problem] = field(default_factory=list)  # those that it clears
    is_choice: bool = False  # only a person can tell whether it is right


def offers(
    document: ProjectDocument,
    member: Declaration,
    settings: Settings,
    cursor: int = 0,
) -> Iterator[Offer]:
    """Needs no model."""
    if needs_comment(document, member):
        missing = list(problems_of(document, member, settings))
        yield Offer("Generate Javadoc", Action("generate"), missing)
        if (isinstance(member, Member) or member.param_tags) and not has_contract(document, member):
            yield Offer("Generate summary", Action("summarize"))
        if overrides(document, member):
            yield Offer("Inherit Javadoc", Action("inherit"))
    elif written := Written.above(document, member):
        yield from _updates(Comparison(written, member, looks_back=True), cursor)
        for problem, rewrite in remarks(written, member, settings):
            if rewrite:
                action = Action("reword", rewrite=rewrite)
                yield Offer(title_of(written, rewrite), action, [problem], is_choice=True)


def proved_update(comparison: Comparison) -> Action | None:
    """None if there is nothing that is safe to change."""
    revision = Revision.of(comparison.written, comparison.member, comparison.mends)
    is_due = revision.changes_anything and not comparison.reason_to_leave
    return Action("update", comparison.mends) if is_due else None


def _updates(comparison: Comparison, cursor: int) -> Iterator[Offer]:
    """What clears a warning comes first. The questions start at the tag under the cursor."""
    written, faults = comparison.written, comparison.faults
    plain = []
    if action := proved_update(comparison):
        cleared = [problem_of(fault, written) for fault in faults if fault.proved]
        cleared += omitted_parameters(comparison)
        dropped = [f.block.label for f in faults if f.proved and f.proved.fate == "drop"]
        title = f"{_UPDATE}: remove {', '.join(dict.fromkeys(dropped))}" if dropped else _UPDATE
        plain.append(Offer(title, action, cleared))
    yield from (offer for offer in plain if offer.fixes)
    questions = [fault for fault in faults if fault.choices]
    questions.sort(key=lambda fault: written.offset(fault.block.end) < cursor)
    for fault in questions[:_MOST_QUESTIONS]:
        for mend in fault.choices:
            title, fixes = f"{_UPDATE}: {_choice(fault.block, mend)}", [problem_of(fault, written)]
            yield Offer(title, Action("update", (mend,)), fixes, is_choice=True)
    yield from (offer for offer in plain if not offer.fixes)


def _choice(block: Block, mend: Mend) -> str:
    if mend.fate == "rename":
        return f"{block.name} is now {mend.name}"
    if mend.fate == "drop":
        return f"remove {shorten(block.label + ' ' + block.words[:200], 50, placeholder='…')}"
    text = f"{block.name} {block.words}" if mend.fate == "name" else block.words
    return f"“{shorten(text[:200], 40, placeholder='…')}” describes {mend.name}"


def can_replace_summary(document: ProjectDocument, member: Declaration) -> bool:
    written = Written.above(document, member)
    return bool(written and summary_span(written)) and isinstance(member, Member)


def summary_offers(
    document: ProjectDocument, member: Declaration, sentences: Iterable[str], settings: Settings
) -> Iterator[Offer]:
    """Leaves out the summary that is there already."""
    for sentence in sentences:
        edit = summary_edit(_written(document, member), sentence, settings)
        if edit.text or edit.start < edit.end:
            yield Offer(f"Replace summary: {sentence}", Action("replace", sentence=sentence))


def _written(document: ProjectDocument, member: Declaration) -> Written:
    written = Written.above(document, member)
    assert written is not None  # the action was offered for this very comment
    return written
