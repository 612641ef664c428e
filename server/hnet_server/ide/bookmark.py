"""Finds a declaration again after the text around it may have changed."""

import hashlib
from dataclasses import dataclass
from typing import Self

from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.comments import comment_text
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.misreads import is_misread
from hnet_server.ide.written import Written


@dataclass(frozen=True)
class Bookmark:
    digest: str
    start: int
    file_size: int
    has_twin: bool
    has_comment: bool  # a blank line below a `///` can make the same text a heading

    @classmethod
    def of(cls, document: ProjectDocument, member: Declaration) -> Self:
        source = document.source
        has_twin = source.count(source[member.start : member.end]) > 1
        has_comment = _has_comment(document, member)
        return cls(digest(member), member.start, len(source), has_twin, has_comment)

    def find(self, document: ProjectDocument) -> Declaration | None:
        """None if it or its comment was changed or removed, or it cannot be told from a twin."""
        member = document.declaration_at(self.start)
        if not (member and self == self.of(document, member)):
            same = [each for each in document.declarations if digest(each) == self.digest]
            member = same[0] if len(same) == 1 and not self.has_twin else None
            if member and _has_comment(document, member) != self.has_comment:
                return None
        return member if member and not is_misread(document, member) else None


def _has_comment(document: ProjectDocument, member: Declaration) -> bool:
    return Written.above(document, member) is not None


def digest(member: Declaration) -> str:
    """Equal for declarations with the same type, comment and code."""
    texts = (text.encode() for text in (member.owner, comment_text(member.comment_nodes)))
    parts = (part.text or b"" for part in member.header + member.body)
    return hashlib.sha256(b"\0".join((*texts, *parts))).hexdigest()
