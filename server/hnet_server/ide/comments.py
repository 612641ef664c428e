"""Renders a new doc comment, and places it where javac attaches it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.inheritance import has_contract
from hierarchynet.syntax.declarations import Declaration, EnumConstant, FieldDeclaration
from hierarchynet.syntax.directives import first_directive
from hierarchynet.syntax.document import Document
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import COMMENTS, ancestors
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.edits import Edit
from hnet_server.ide.markup import Form
from hnet_server.settings import Settings

_INDENTATION = re.compile(rb"(?:\xef\xbb\xbf)?(?:[ \t]*\f)*([ \t]*)")
_SHORT_ON_THREE_LINES = re.compile(rb"/\*\*\r?\n *\* [^@\r\n][^\r\n]{0,80}\r?\n *\*/")
_OF_TYPES = ("@author", "@version")
_INHERIT = "{@inheritDoc}"
_THIS_ONE = "This implementation"
_VERB = re.compile(r"(?!This\b|Its\b|As\b)[A-Z][a-z]*[^su\W]s\b|[A-Z][a-z]*sses\b")
_INDENTED_LINE = re.compile(rb"[\r\n](\t|  +)[^ \t\r\n*]")


def new_tags(document: ProjectDocument, member: Declaration) -> list[Tag]:
    """Those of a new comment. Text of ours would hide what an override inherits."""
    return [] if has_contract(document, member) else list(complete_tags(member))


def new_comment(
    document: ProjectDocument, member: Declaration, description: Description, settings: Settings
) -> Edit:
    """A field's or a constant's takes one line if it fits, and in Google's style, any does."""
    indentation = _indentation_of(document, member)
    form = form_at(document, member.start, _wants_markdown(document, settings), settings)
    form = form.within(indentation)
    inherits, fixed = has_contract(document, member), fixed_tags(member, settings)
    comment = "".join(pieces := comment_pieces(description, form, inherits, fixed))
    is_field = isinstance(member, FieldDeclaration | EnumConstant)
    is_summary_alone = len(pieces) == 1 if inherits else not (description.tags or fixed)
    if (is_field or form.is_google) and is_summary_alone and not form.is_markdown:
        short = f"/** {_INHERIT if inherits else pieces[1]} */"
        comment = (
            short if form.line_end not in short and form.fits(indentation + short) else comment
        )
    return _placed(document, member, comment)


def inheriting_comment(document: Document, member: Declaration, settings: Settings) -> Edit:
    is_markdown = _wants_markdown(document, settings)
    return _placed(document, member, f"/// {_INHERIT}" if is_markdown else f"/** {_INHERIT} */")


def fixed_tags(member: Declaration, settings: Settings) -> list[str]:
    """Those of the setting that javadoc allows on the declaration."""
    is_member = isinstance(member, Member | FieldDeclaration | EnumConstant)
    return [tag for tag in settings.fixed_tags if not (is_member and tag.split()[0] in _OF_TYPES)]


def comment_pieces(
    description: Description, form: Form, inherits: bool = False, fixed: Sequence[str] = ()
) -> list[str]:
    """Returns fixed text and descriptions by turns, with fixed text first and last."""
    opening = "/// " if form.is_markdown else "/**" + form.line_break
    closing = "" if form.is_markdown else form.blank_line + "/"
    if inherits:
        if (note := _of_this_implementation(description.summary)) is None:
            return [opening + _INHERIT + closing]
        lead = "" if form.is_markdown else "<p>"
        opening += _INHERIT + form.blank_line + form.line_break + lead
        return [opening, form.wrapped(note, lead=len(lead)), closing]
    pieces = [opening, form.wrapped(description.summary)]
    for index, (tag, text) in enumerate(description.tags):
        above = "" if index else form.blank_line
        pieces += [f"{above}{form.line_break}{tag.label} ", form.wrapped(text, tag.label)]
    ending = form.blank_line if fixed and not description.tags else ""
    for label, *words in map(str.split, fixed):
        ending += f"{form.line_break}{label} {form.filled(' '.join(words), label)}".rstrip()
    return [*pieces, ending + closing]


def _of_this_implementation(summary: str) -> str | None:
    if summary.startswith(_THIS_ONE):
        return summary
    return f"{_THIS_ONE} {summary[0].lower()}{summary[1:]}" if _VERB.match(summary) else None


def form_at(document: Document, offset: int, is_markdown: bool, settings: Settings) -> Form:
    """The form of a comment that is indented like the line at `offset`."""
    form = Form(is_markdown, document.line_end_near(offset), "", settings.line_width)
    if not is_markdown and _follows_google(document, settings):
        form = replace(form, is_google=True)
    return form.within(indentation_at(document, offset))


def _follows_google(document: Document, settings: Settings) -> bool:
    style = settings.comment_style
    return style == "google" or (style == "auto" and _looks_formatted(document))


@lru_cache(maxsize=1)
def _looks_formatted(document: Document) -> bool:
    """Whether it is indented by two, and has no comment that the formatter would put on a line."""
    level = _INDENTED_LINE.search(document.source)
    return bool(level and level[1] == b"  ") and not _SHORT_ON_THREE_LINES.search(document.source)


def indentation_at(document: Document, offset: int) -> str:
    return _leading(document, offset)[1].decode()


def comment_place(member: Declaration) -> int:
    """The start of what a new comment goes above: the member, or a directive for it."""
    return (first_directive(member.first_node) or member.first_node).start_byte


def follows_slashes(document: Document, line: int) -> bool:
    """Whether the line above ends in a `///` comment, which javac would join to one on this."""
    start, end = document.line_range(line - 1) if line else (0, 0)
    last = document.tree.root_node.descendant_for_byte_range(max(end - 1, start), end)
    if start == end or last is None or last.type not in COMMENTS:
        return False
    return document.source.startswith(b"///", last.start_byte)


def _wants_markdown(document: Document, settings: Settings) -> bool:
    style = settings.comment_style
    return document.prefers_markdown if style == "auto" else style == "markdown"


def _indentation_of(document: Document, member: Declaration) -> str:
    """A member that shares its line with its type's header moves down, one level in."""
    indentation, row = indentation_at(document, member.start), member.first_node.start_point.row
    around = takewhile(lambda node: node.start_point.row == row, ancestors(member.first_node))
    if depth := sum(node.type.endswith("_body") for node in around):
        level = _INDENTED_LINE.search(document.source)
        return indentation + (level[1].decode() if level else "    ") * depth
    return indentation


def _placed(document: Document, member: Declaration, comment: str) -> Edit:
    """The comment goes on lines of its own, and is indented like the member."""
    place, source = comment_place(member), document.source
    line_end, indentation = document.line_end_near(place), _indentation_of(document, member)
    text, leading = comment + line_end + indentation, _leading(document, place)
    if (start := place) > leading.end():
        while source[start - 1] in b" \t\f":
            start -= 1
        return Edit(start, place, line_end + indentation + text)
    joins = comment.startswith("///") and follows_slashes(document, document.point(place)[0])
    if joins or leading[1].decode() != indentation:
        above = line_end if joins else ""
        return Edit(leading.start(1), leading.start(1), above + indentation + comment + line_end)
    return Edit(place, place, text)


def _leading(document: Document, offset: int) -> re.Match[bytes]:
    leading = _INDENTATION.match(document.source, offset - document.point(offset)[1], offset)
    assert leading is not None
    return leading
