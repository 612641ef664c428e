"""Keeps generated text to what can be written correctly in a file's own encoding."""

import re

from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import leaves, text_of
from hierarchynet.writing.composer.candidates import Composer
from hierarchynet.writing.summarizer import Description
from hierarchynet.writing.wording import as_sentence

_WORD = re.compile(r"[\w$]+|\S")


def spellable(description: Description, member: Declaration, codec: str | None) -> Description:
    """Puts a composed line in the place of each that the encoding cannot hold.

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

    def fitting(part: Part, text: str) -> str | None:
        if fits(text):
            return text
        others = Composer(member).lines(part) if isinstance(member, Member) else []
        texts = (as_sentence(each.text) if part == SUMMARY else each.text for each in others)
        return next(filter(fits, texts), None)

    def tag_line(tag: Tag, text: str) -> str:
        return fitting(tag, text) or (f"the `{tag.name}`" if tag.name else "the result")

    return Description(
        fitting(SUMMARY, description.summary) or f"`{member.name}`.",
        [(tag, tag_line(tag, text)) for tag, text in description.tags],
    )
