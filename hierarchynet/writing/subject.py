"""A member as the model and the composer read it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from hierarchynet.hcr.features import Features, featurize
from hierarchynet.hcr.representation import Hcr
from hierarchynet.javadoc.tags import SUMMARY, Part
from hierarchynet.project.context import Context
from hierarchynet.project.view import FileView
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.overriding import is_overridable
from hierarchynet.text.vocabulary import Vocabulary
from hierarchynet.writing.composer.candidates import Composer


@dataclass(frozen=True)
class Subject:
    member: Member
    hcr: Hcr
    context: Context
    view: FileView | None = None

    def features(self, vocabulary: Vocabulary) -> Features:
        return featurize(self.hcr, self.context, vocabulary)

    @cached_property
    def composer(self) -> Composer:
        return Composer(self.member, self.view)

    @cached_property
    def key(self) -> Hashable:
        """Equal where the same summary would be written, wherever the member is in its file."""
        member = self.member
        # Beside half-typed code, the same text can parse to another tree.
        shape = hash(tuple(node[:2] for node in self.hcr.nodes))
        parts = (
            (part.start_byte - member.start, part.text) for part in member.header + member.body
        )
        around = self.context, member.owner, is_overridable(member)
        return *parts, shape, *around, self.composed([SUMMARY])

    def composed(self, parts: Iterable[Part]) -> Hashable:
        """What the composer says, which rests on the rest of the file and its project too."""
        return tuple(each.text for part in parts for each in self.composer.lines(part))
