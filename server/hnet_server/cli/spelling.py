"""Keeps generated text to what can be written correctly in a file's own encoding."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import leaves, text_of
from hierarchynet.writing.composer.candidates import Composer
from hierarchynet.writing.declarations.lines import describe_declaration
from hierarchynet.writing.summarizer import Description
from hierarchynet.writing.wording import as_sentence

_WORD = re.compile(r"[\w$]+|\S")
_ENDING = re.compile(r",? with |, (?:set|used|as|which|initially|made|such) ")


def spellable(
    description: Description, document: ProjectDocument, member: Declaration, codec: str | None
) -> Description:
    """Puts a composed line in the place of each that the encoding cannot hold.

    In an unknown encoding, a change of case or a split could make another character or none, so
    all that is not ASCII must be one of the file's names, whole and unchanged.
    """

    def fits(line: str) -> bool:
        if line.isascii():
            return True
        if codec:
            return line.encode(codec, "replace").decode(codec) == line
        names = _names_in(document)
        return all(word.isascii() or word in names for word in _WORD.findall(line))

    def fitting(part: Part, text: str) -> str | None:
        return text if fits(text) else next(filter(fits, _others(document, member, part)), None)

    def tag_line(tag: Tag, text: str) -> str:
        return fitting(tag, text) or (f"the `{tag.name}`" if tag.name else "the result")

    return Description(
        fitting(SUMMARY, description.summary) or f"`{member.name}`.",
        [(tag, tag_line(tag, text)) for tag, text in description.tags],
    )


def _others(document: ProjectDocument, member: Declaration, part: Part) -> Iterator[str]:
    """Lines from the code alone. A type's or a field's comes whole, and then without its ending."""
    if isinstance(member, Member):
        for each in Composer(member).lines(part):
            yield as_sentence(each.text) if part == SUMMARY else each.text
        return
    tags = [part] if isinstance(part, Tag) else []
    plain = describe_declaration(document, member, tags, quotes_people=False)
    yield (text := plain.tags[0][1] if tags else plain.summary)
    if ending := _ENDING.search(text):
        yield text[: ending.start()] + ("" if tags else ".")


@lru_cache(maxsize=1)
def _names_in(document: ProjectDocument) -> frozenset[str]:
    tokens = leaves(document.tree.root_node)
    return frozenset(text_of(each) for each in tokens if each.type.endswith("identifier"))
