"""Decides which members get a comment."""

import hashlib
import re
from dataclasses import dataclass
from typing import Self

from hierarchynet.java.javadoc import doc_comment_before
from hierarchynet.java.members import TYPES, Member, member_at, members
from hierarchynet.java.parsing import text_of
from hnet_server.ide.document import Document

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
    return member if member and _needs_comment(member) else None


def member_named_at(document: Document, offset: int) -> Member | None:
    member = member_at(document.tree, offset)
    on_name = member and member.name_node.start_byte <= offset < member.name_node.end_byte
    return member if on_name else None


def undocumented_members(document: Document) -> list[Member]:
    return [member for member in members(document.tree) if _needs_comment(member)]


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

    @classmethod
    def of(cls, document: Document, member: Member) -> Self:
        parts = (member.owner.encode(), *(part.text or b"" for part in member.header + member.body))
        return cls(
            hashlib.sha256(b"\0".join(parts)).hexdigest(), member.start, len(document.source)
        )

    def find(self, document: Document) -> Member | None:
        """None if the member was changed, removed or documented, or cannot be told from a twin."""
        member = member_at(document.tree, self.start)
        if not (member and self == self.of(document, member)):
            same = [m for m in members(document.tree) if self.of(document, m).digest == self.digest]
            member = same[0] if len(same) == 1 else None
        return member if member and _needs_comment(member) else None


def _needs_comment(member: Member) -> bool:
    # The grammar misreads a Unicode escape in a name, which would give a wrong tag.
    is_misread = any(part.has_error and "\\u" in text_of(part) for part in member.header)
    return not is_misread and doc_comment_before(member.first_node) is None
