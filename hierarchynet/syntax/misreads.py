"""Recognizes members that error recovery may have got wrong, where no comment is safe to place."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from tree_sitter import Node

from hierarchynet.javadoc.text import unescaped
from hierarchynet.syntax.bare_code import bare_code
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.document import Document
from hierarchynet.syntax.members import MEMBERS, Member, unparsed_names
from hierarchynet.syntax.parsing import COMMENTS, leaves, nodes_around, siblings_before, text_of

# The grammar takes a keyword for a name wherever that keyword cannot stand.
_KEYWORDS = frozenset(
    """assert case catch do else for if new return switch synchronized throw try while
    abstract default final private protected public static""".split()
)
_TEXT = COMMENTS | {"string_literal"}
_ESCAPED_DELIMITER = re.compile(rb"\\u++00[02][aAdDfF]")  # a line end, star or slash, or the like
_NOT_PLAIN = re.compile(rb"[\\\x80-\xff]")
_GOES_ON_AFTER = {
    "block_comment": re.compile(r"(?<=..)\*/.", re.S),
    "line_comment": re.compile(r"[\r\n]"),
}


def is_misread(document: Document, member: Declaration) -> bool:
    if member.name in _KEYWORDS or _has_keyword_as_type(member):
        return True
    if _first_escaped_delimiter(document) < member.start or _has_odd_name(document, member):
        return True
    return document.tree.root_node.has_error and (
        any(part.has_error for part in member.header)
        or not _starts_a_declaration(member.first_node)
        or _unclosed_comment(document) < member.start
    )


def skipped_lines(document: Document, misread: Iterable[Declaration]) -> list[int]:
    """The lines, from 1, of these members and of all code where others may have been lost."""
    root = document.tree.root_node
    lost = {*unparsed_names([root])} - {each.name_node.start_byte for each in document.declarations}
    offsets = [*(member.start for member in misread), *_loose_errors(root), *lost]
    if (escape := _first_escaped_delimiter(document)) < len(document.source):
        offsets.append(escape)
    return sorted({document.point(offset)[0] + 1 for offset in offsets})


def is_in_text(document: Document, offset: int) -> bool:
    """Whether the byte at `offset` is in a comment or a string."""
    enclosing = nodes_around(document.tree.root_node, offset, offset + 1)
    return any(node.type in _TEXT for node in enclosing)


def _has_keyword_as_type(member: Declaration) -> bool:
    if (written := member.first_node.child_by_field_name("type")) is not None:
        return written.type == "type_identifier" and text_of(written) in _KEYWORDS
    return isinstance(member, Member) and member.return_type in _KEYWORDS


def _has_odd_name(document: Document, member: Declaration) -> bool:
    """Whether the header has a name that a tag cannot be matched with, like `\\u0061` or `€`."""
    end = member.header[-1].end_byte if member.header else member.start
    if not _NOT_PLAIN.search(document.source, member.start, end):
        return False
    parts = (part for part in member.header if _NOT_PLAIN.search(document.source, *part.byte_range))
    tokens = (token for part in parts if part.type != "modifiers" for token in leaves(part))
    names = (text_of(token) for token in tokens if token.type.endswith("identifier"))
    return not all(name.replace("$", "_").isidentifier() for name in names)


def _loose_errors(root: Node) -> Iterator[int]:
    """Yields where each error starts, or its member does, unless a member's braces confine it."""
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        if node.type in MEMBERS:
            body = node.child_by_field_name("body")
            is_open = body is not None and not _is_closed(body)
            if is_open or any(part.has_error for part in node.children if part != body):
                yield node.start_byte
        elif node.is_error or not (broken := [each for each in node.children if each.has_error]):
            yield node.start_byte if node.is_error or node.is_missing else node.end_byte
        else:
            pending += broken


def _is_closed(body: Node) -> bool:
    """Whether its first brace is closed by its last one, as javac would count them."""
    if not body.has_error:
        return True
    braces = re.findall(rb"[{}]", bare_code(body.text or b""))
    depths = list(accumulate(1 if brace == b"{" else -1 for brace in braces))
    return depths.count(0) == 1 and depths[-1] == 0


def _starts_a_declaration(node: Node) -> bool:
    """Whether what comes before is finished. If not, it may hold the member's first tokens."""
    before = next((each for each in siblings_before(node) if each.type not in COMMENTS), None)
    while before is not None and before.child_count:
        before = before.children[-1]
    ends = (",", "{") if node.type == "enum_constant" else (";", "{", "}")
    return before is None or (before.type in ends and not before.is_missing)


@lru_cache(maxsize=1)
def _first_escaped_delimiter(document: Document) -> int:
    """Where a Unicode escape opens or ends a comment, or else the file's end.

    From there on, the parser and javac disagree about what is code.
    """
    root, position = document.tree.root_node, 0
    while escape := _ESCAPED_DELIMITER.search(document.source, position):
        node = root.descendant_for_byte_range(escape.start(), escape.start() + 1) or root
        if node.type in COMMENTS:
            if _GOES_ON_AFTER[node.type].search(unescaped(text_of(node)).rstrip()):
                return node.start_byte
            position = node.end_byte
        elif node.type.endswith(("character_literal", "escape_sequence", "string_fragment")):
            position = node.end_byte
        elif unescaped(escape[0].decode()) in "*/":
            return escape.start()
        position = max(position, escape.end())
    return len(document.source)


@lru_cache(maxsize=1)
def _unclosed_comment(document: Document) -> int:
    """Where one starts, or else the file's end.

    A comment inserted after it would close it, and bring the code after that back to life.
    """
    source = document.source
    opening = source.rfind(b"*/")
    while (opening := source.find(b"/*", opening + 1)) >= 0:
        if not is_in_text(document, opening):
            return opening
    return len(source)
