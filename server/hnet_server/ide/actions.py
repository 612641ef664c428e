"""What can be done to one declaration's comment, and the edits that do it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from hierarchynet.java.document import Document
from hierarchynet.java.members import Member, Tag
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.comments import inheriting_comment, new_comment
from hnet_server.ide.edits import Edit
from hnet_server.ide.problems import Problem, problems_of, stale_tags
from hnet_server.ide.revision import Revision
from hnet_server.ide.summary import summary_edit, summary_span
from hnet_server.ide.targets import can_inherit, needs_comment
from hnet_server.ide.update import update_edit
from hnet_server.ide.written import Written
from hnet_server.settings import Settings

_UPDATE = "Update Javadoc"


@dataclass(frozen=True)
class Action:
    verb: Literal["generate", "summarize", "inherit", "update", "replace"]
    decisions: dict[str, str] = field(default_factory=dict)  # for an update
    sentence: str = ""  # for a replacement

    def wanted(self, document: Document, member: Member) -> list[Tag] | None:
        """The tags to have described beside a summary; None if the model is not needed."""
        if self.verb == "update":
            revision = Revision.of(_written(document, member), member, self.decisions)
            return revision.wanted if revision.needs_model else None
        return {"generate": list(member.tags), "summarize": []}.get(self.verb)

    def edit(
        self, document: Document, member: Member, description: Description, settings: Settings
    ) -> Edit:
        if self.verb == "update":
            revision = Revision.of(_written(document, member), member, self.decisions)
            return update_edit(revision, description, settings)
        if self.verb == "replace":
            return summary_edit(_written(document, member), self.sentence, settings)
        if self.verb == "inherit":
            return inheriting_comment(document, member, settings)
        return new_comment(document, member, description, settings)


@dataclass(frozen=True)
class Offer:
    title: str
    action: Action
    fixes: list[Problem] = field(default_factory=list)


def offers(document: Document, member: Member, settings: Settings) -> Iterator[Offer]:
    """Needs no model."""
    if needs_comment(document, member):
        missing = list(problems_of(document, member, settings))
        yield Offer("Generate Javadoc", Action("generate"), missing)
        yield Offer("Generate summary", Action("summarize"))
        if can_inherit(member):
            yield Offer("Inherit Javadoc", Action("inherit"))
    elif written := Written.above(document, member):
        revision = Revision.of(written, member)
        stale = list(stale_tags(written, member, revision.comparison))
        if revision.changes_anything:
            yield Offer(_UPDATE, Action("update"), stale)
        undecided = {block.name: new for block, new in revision.comparison.undecided.items()}
        for old, names in undecided.items():
            for new in [*names, ""]:
                fate = f"is now {new}" if new else "was removed"
                yield Offer(f"{_UPDATE}: {old} {fate}", Action("update", {old: new}), stale)


def can_replace_summary(document: Document, member: Member) -> bool:
    written = Written.above(document, member)
    return bool(written and summary_span(written)) and not member.is_type


def summary_offers(
    document: Document, member: Member, sentences: Iterable[str], settings: Settings
) -> Iterator[Offer]:
    """Leaves out the summary that is there already."""
    for sentence in sentences:
        edit = summary_edit(_written(document, member), sentence, settings)
        if edit.text or edit.start < edit.end:
            yield Offer(f"Replace summary: {sentence}", Action("replace", sentence=sentence))


def _written(document: Document, member: Member) -> Written:
    written = Written.above(document, member)
    assert written is not None  # the action was offered for this very comment
    return written
