"""Keeps generated text to what can be written correctly in a file's own encoding."""

import re

from hierarchynet.javadoc.tags import SUMMARY, Tag
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import leaves, text_of
from hierarchynet.writing.plain import plain_line
from hierarchynet.writing.summarizer import Description
from hierarchynet.writing.wording import as_sentence

_WORD = re.compile(r"[\w$]+|\S")


def spellable(description: Description, member: Declaration, codec: str | None) -> Description:
    """Puts a plain line in the place of each that the encoding cannot hold.

    In an unknown encoding, a change of case or a split could make another character or none, so
    all that is not ASCII must be one of the member's names, whole and unchanged.
    """

    def fits(line: str) -> bool:
        if line.isascii():
            return True
        if codec:
            return line.encode(codec, "replace").decode(codec) == line
        tokens = (token for part in member.header + member.body for token in leaves(part))
        names = {text_of(token) for token in tokens if token.type.endswith("identifier")}
        return all(word.isascii() or word in names for word in _WORD.findall(line))

    def tag_line(tag: Tag, text: str) -> str:
        if fits(text) or (isinstance(member, Member) and fits(text := plain_line(member, tag))):
            return text
        return f"the `{tag.name}`" if tag.name else "the result"

    def summary(text: str) -> str:
        if fits(text):
            return text
        if isinstance(member, Member) and fits(text := as_sentence(plain_line(member, SUMMARY))):
            return text
        return f"`{member.name}`."

    return Description(
        summary(description.summary),
        [(tag, tag_line(tag, text)) for tag, text in description.tags],
    )
