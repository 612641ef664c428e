"""Finds the comments that belong to one declaration among its siblings."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from hierarchynet.javadoc.triple_slashes import MarkdownRule
from hierarchynet.project.symbols import Comments
from hierarchynet.syntax.comments import doc_comment_before
from hierarchynet.syntax.parsing import COMMENTS, text_of

_NONE = Comments()
_SEPARATORS = (",", ";")
_OPEN_END = re.compile(r"(?:,|\b(?:the|an?|and|or|of|by|in|for|if|unless|when|that|is))$")


def comments_of(
    siblings: Sequence[Node], position: int, rule: MarkdownRule = MarkdownRule.SENTENCES
) -> Comments:
    """A note belongs to a declaration only if that has its lines to itself."""
    node, doc, above = siblings[position], None, None
    follows_comment = position > 0 and siblings[position - 1].type in COMMENTS
    if follows_comment:
        doc = _legible(doc_comment_before(node, rule))
    after = position + 1
    while after < len(siblings) and siblings[after].type in _SEPARATORS:
        after += 1
    following = siblings[after] if after < len(siblings) else None
    is_followed = following is not None and following.start_point.row == node.end_point.row
    beside = None
    if following is not None and is_followed:
        if following.type not in COMMENTS:
            return Comments(doc)
        if _can_have_note_beside(siblings, position):
            beside = _note_beside(siblings, after, node.start_point.column)
    if follows_comment and not _heads_group(siblings, position, after):
        above = _note_above(siblings, position)
    return Comments(doc, above, beside) if doc or above or beside else _NONE


def notes_beside_declarators(declaration: Node, last: str | None) -> list[str | None]:
    """Each variable that has a line to itself may have a note. `last` is the declaration's own."""
    parts = declaration.children
    places = [at for at, each in enumerate(parts) if each.type == "variable_declarator"]
    notes: list[str | None] = []
    for before, at in zip([None, *places], places, strict=False):
        row, after = parts[at].end_point.row, at + 2
        if before is not None and parts[before].end_point.row == row:
            notes.append(None)
        elif at == places[-1]:
            notes.append(last)
        else:
            is_beside = after < len(parts) and parts[after].start_point.row == row
            notes.append(
                _note_beside(parts, after, parts[at].start_point.column) if is_beside else None
            )
    return notes


def _heads_group(siblings: Sequence[Node], position: int, after: int) -> bool:
    """Whether a declaration with no comment of its own comes right below this short one."""
    node = siblings[position]
    while after < len(siblings) and siblings[after].type in COMMENTS:
        if siblings[after].start_point.row > node.end_point.row:
            return False
        after += 1
    return (
        after < len(siblings)
        and siblings[after].type == node.type
        and siblings[after].start_point.row == node.end_point.row + 1
        and not _has_long_body(node)
    )


def _has_long_body(declaration: Node) -> bool:
    body = declaration.child_by_field_name("body")
    return body is not None and body.start_point.row != body.end_point.row


def _note_above(siblings: Sequence[Node], position: int) -> str | None:
    """Its lines are indented like the declaration, with no blank line between."""
    row, column = siblings[position].start_point
    first = position
    while first > 0 and _is_note_at(siblings[first - 1], row - (position - first) - 1, column):
        first -= 1
    is_own = _starts_line(siblings, first) and not _may_continue_note_beside(siblings, first)
    return _text(siblings[first:position]) if is_own else None


def _note_beside(siblings: Sequence[Node], first: int, indent: int) -> str | None:
    """It goes on in the lines below that are indented further than the declaration."""
    row, end = siblings[first].start_point.row, first
    while end < len(siblings) and _is_note_at(siblings[end], row + end - first):
        if end > first and siblings[end].start_point.column <= indent:
            if _may_continue_note_beside(siblings, end, end - first):
                return None
            break
        end += 1
    return _text(siblings[first:end])


def _may_continue_note_beside(siblings: Sequence[Node], position: int, lines: int = 1) -> bool:
    """Such a line may as well be about the declaration below, so neither note can be trusted."""
    line = siblings[position]
    if position <= lines or line.type != "line_comment":
        return False
    if not _is_note_at(siblings[position - 1], line.start_point.row - 1):
        return False
    said, rest = (text_of(each)[2:].strip() for each in (siblings[position - 1], line))
    goes_on = rest[:1].islower() and not said.endswith(".") and said.count(" ") > 1
    return not _starts_line(siblings, position - lines) and bool(goes_on or _OPEN_END.search(said))


def _can_have_note_beside(siblings: Sequence[Node], position: int) -> bool:
    """What follows the brace of a body of several lines only marks its end."""
    follows_comment = position > 0 and siblings[position - 1].type == "block_comment"
    is_first = _starts_line(siblings, position) or (
        follows_comment and _starts_line(siblings, position - 1)
    )
    is_first = is_first or siblings[position - 1].type == "("
    return is_first and not _has_long_body(siblings[position])


def _starts_line(siblings: Sequence[Node], position: int) -> bool:
    row = siblings[position].start_point.row
    return position == 0 or siblings[position - 1].end_point.row < row


def _is_note_at(node: Node, row: int, column: int | None = None) -> bool:
    return (
        node.type == "line_comment"
        and node.start_point.row == row
        and column in (None, node.start_point.column)
        and not text_of(node).startswith("///")
    )


def _text(lines: Sequence[Node]) -> str | None:
    return _legible("\n".join([text_of(line)[2:].strip() for line in lines]).strip())


def _legible(text: str | None) -> str | None:
    """Drops a comment that was not UTF-8, as its words have been lost."""
    return text if text and "\ufffd" not in text else None
