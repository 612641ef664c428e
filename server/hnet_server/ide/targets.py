"""Decides which members get a comment."""

import hashlib
import re
from dataclasses import dataclass
from typing import Self

from hierarchynet.java.javadoc import doc_comment_before
from hierarchynet.java.members import TYPES, Member, member_at, members
from hierarchynet.java.parsing import text_of
from hnet_server.ide.document import Document
from hnet_server.ide.misreads import is_misread

_BLANKS = re.compile(rb"[ \t\f]*")
_IMPLICITLY_PUBLIC = frozenset({"interface_body", "annotation_type_body"})
_OBJECT_METHOD = re.compile(
    r"(toString|hashCode|clone|finalize)\(\s*\)"
    r"|equals\(\s*(final\s+|@[\w.]+\s+)*(java\.lang\.)?Object\s+\w+\s*\)"
)


def undocumented_member_at(document: Document, offset: int) -> Member | None:
    """The cursor may also be in the indentation before a member, or just past its end."""
    blanks = _BLANKS.match(document.source, offset)
    member = member_at(document.tree, blanks.end() if blanks else offset)
    member = member or member_at(document.tree, max(offset - 1, 0))
    return member if member and _needs_comment(document, member) else None


def member_named_at(document: Document, offset: int) -> Member | None:
    member = member_at(document.tree, offset)
    if member and offset in range(*member.name_node.byte_range):
        return None if is_misread(document, member) else member
    return None


def undocumented_members(document: Document) -> list[Member]:
    """Misread ones too."""
    return [each for each in members(document.tree) if doc_comment_before(each.first_node) is None]


def is_own_api(member: Member) -> bool:
    """Whether a member of a named type is public or protected, and does not plainly override."""
    modifiers, body = member.modifiers, member.first_node.parent
    if body is None or body.parent is None:
        return "public" in modifiers
    is_visible = bool(modifiers & {"public", "protected"}) or (
        body.type in _IMPLICITLY_PUBLIC and "private" not in modifiers
    )
    parameters = (text_of(part) for part in member.header if part.type == "formal_parameters")
    overrides = "@Override" in modifiers or _OBJECT_METHOD.match(member.name + next(parameters, ""))
    return is_visible and not overrides and body.parent.type in TYPES | {"enum_body"}


@dataclass(frozen=True)
class Bookmark:
    """Finds a member again after the text around it may have changed."""

    digest: str
    start: int
    file_size: int
    has_twin: bool

    @classmethod
    def of(cls, document: Document, member: Member) -> Self:
        source = document.source
        has_twin = source.count(source[member.start : member.end]) > 1
        return cls(_digest(member), member.start, len(source), has_twin)

    def find(self, document: Document) -> Member | None:
        """None if the member was changed, removed or documented, or cannot be told from a twin."""
        member = member_at(document.tree, self.start)
        if not (member and self == self.of(document, member)):
            same = [each for each in members(document.tree) if _digest(each) == self.digest]
            member = same[0] if len(same) == 1 and not self.has_twin else None
        return member if member and _needs_comment(document, member) else None


def _needs_comment(document: Document, member: Member) -> bool:
    return doc_comment_before(member.first_node) is None and not is_misread(document, member)


def _digest(member: Member) -> str:
    parts = (part.text or b"" for part in member.header + member.body)
    return hashlib.sha256(b"\0".join((member.owner.encode(), *parts))).hexdigest()
