"""Renders a new doc comment, and places it where javac attaches it."""

import re

from hierarchynet.java.directives import first_directive
from hierarchynet.java.document import Document
from hierarchynet.java.members import Member
from hierarchynet.java.parsing import COMMENTS
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.edits import Edit
from hnet_server.ide.markup import Form
from hnet_server.settings import Settings

_INDENTATION = re.compile(rb"(?:\xef\xbb\xbf)?(?:[ \t]*\f)*([ \t]*)")
_INHERIT = "{@inheritDoc}"


def new_comment(
    document: Document, member: Member, description: Description, settings: Settings
) -> Edit:
    form = form_at(document, member.start, _wants_markdown(document, settings), settings)
    return _placed(document, member, "".join(comment_pieces(description, form)))


def inheriting_comment(document: Document, member: Member, settings: Settings) -> Edit:
    is_markdown = _wants_markdown(document, settings)
    return _placed(document, member, f"/// {_INHERIT}" if is_markdown else f"/** {_INHERIT} */")


def comment_pieces(description: Description, form: Form) -> list[str]:
    """Returns fixed text and descriptions by turns, with fixed text first and last."""
    opening = "/// " if form.is_markdown else "/**" + form.line_break
    pieces = [opening, form.wrapped(description.summary)]
    for index, (tag, text) in enumerate(description.tags):
        above = "" if index else form.blank_line
        pieces += [f"{above}{form.line_break}{tag.label} ", form.wrapped(text, tag.label)]
    return [*pieces, "" if form.is_markdown else form.blank_line + "/"]


def form_at(document: Document, offset: int, is_markdown: bool, settings: Settings) -> Form:
    """The form of a comment that is indented like the line at `offset`."""
    margin = indentation_at(document, offset) + ("/// " if is_markdown else " * ")
    return Form(is_markdown, document.line_end_near(offset), margin, settings.line_width)


def indentation_at(document: Document, offset: int) -> str:
    return _leading(document, offset)[1].decode()


def comment_place(member: Member) -> int:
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


def _placed(document: Document, member: Member, comment: str) -> Edit:
    """The comment goes on lines of its own, and is indented like the member."""
    place, source = comment_place(member), document.source
    line_end, indentation = document.line_end_near(place), indentation_at(document, member.start)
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
