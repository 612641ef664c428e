"""Keeps generated text to what can be written correctly in a file's own encoding."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hierarchynet.javadoc.tags import SUMMARY, Summary, Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import leaves, text_of
from hierarchynet.writing.declarations.lines import describe_declaration
from hierarchynet.writing.plain import plain_line
from hierarchynet.writing.summarizer import Description
from hierarchynet.writing.wording import as_sentence

_WORD = re.compile(r"[\w$]+|\S")
_ENDING = re.compile(r",? with |, (?:set|used|as|which|initially|made|such) ")


def spellable(
    description: Description, document: ProjectDocument, member: Declaration, codec: str | None
) -> Description:
    """Puts a plain line in the place of each that the encoding cannot hold.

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

    def line(tag: Tag | Summary, text: str, last_resort: str) -> str:
        return (
            text if fits(text) else next(filter(fits, _plainer(document, member, tag)), last_resort)
        )

    return Description(
        line(SUMMARY, description.summary, f"`{member.name}`."),
        [
            (tag, line(tag, text, f"the `{tag.name}`" if tag.name else "the result"))
            for tag, text in description.tags
        ],
    )


def _plainer(document: ProjectDocument, member: Declaration, tag: Tag | Summary) -> Iterator[str]:
    """What the code alone shows, and then ever less of that."""
    is_summary = isinstance(tag, Summary)
    if isinstance(member, Member):
        yield as_sentence(plain_line(member, tag)) if is_summary else plain_line(member, tag)
        return
    tags = [] if isinstance(tag, Summary) else [tag]
    plain = describe_declaration(document, member, tags, quotes_people=False)
    yield (text := plain.summary if is_summary else plain.tags[0][1])
    if ending := _ENDING.search(text):
        yield text[: ending.start()] + "." * is_summary


@lru_cache(maxsize=1)
def _names_in(document: ProjectDocument) -> frozenset[str]:
    tokens = leaves(document.tree.root_node)
    return frozenset(text_of(each) for each in tokens if each.type.endswith("identifier"))
