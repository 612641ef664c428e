"""Parses UTF-8 Java source with tree-sitter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Query, QueryCursor, Tree

from hierarchynet.syntax.grammar_gaps import respelled
from hierarchynet.syntax.limits import TimedReader, check_nesting, check_text

LANGUAGE = Language(tree_sitter_java.language())
COMMENTS = frozenset({"line_comment", "block_comment"})

# Java ends a line at a lone CR; the grammar would let a // comment run on past it.
LONE_CR = re.compile(rb"\r(?!\n)")


class Parsed(NamedTuple):
    tree: Tree
    is_reusable: bool  # false if parts were respelled, which an edit elsewhere can make wrong


def parse(source: bytes) -> Tree:
    """Raises OverLimitError."""
    return parse_version(source).tree


def parse_version(source: bytes, edited: Tree | None = None) -> Parsed:
    """Reuses what is unchanged in the `edited` earlier tree. Nodes have the text as written."""
    check_text(source)
    source = LONE_CR.sub(b"\n", source).replace(b"\0", b" ")  # NUL would end a comment
    tree, parsable = _parse_in_time(source, source, edited), source
    if tree.root_node.has_error and (parsable := respelled(source)) != source:
        tree = _parse_in_time(parsable, source)
    check_nesting(tree.root_node)
    if parsable != source or tree.root_node.has_error:
        return Parsed(tree, is_reusable=parsable == source)
    # Nodes get their text faster from bytes. A tree without errors is reused whole, at no cost.
    return Parsed(Parser(LANGUAGE).parse(source, tree), is_reusable=True)


def _parse_in_time(parsable: bytes, written: bytes, edited: Tree | None = None) -> Tree:
    parser, reader = Parser(LANGUAGE), TimedReader(parsable)
    try:
        tree = parser.parse(reader) if edited is None else parser.parse(reader, edited)
    except SystemError as error:  # the parser reads on after Ctrl-C, which buries the interrupt
        raise _first_cause(error) from None
    reader.stop_clock(written)
    return tree


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def unqualified(name: str) -> str:
    return name.rpartition(".")[2]


def find_all(query: Query, root: Node) -> list[Node]:
    """Returns what `query` captures under `root`, in no set order."""
    captures = QueryCursor(query).captures(root).values()
    return [node for nodes in captures for node in nodes]


def leaves(root: Node) -> Iterator[Node]:
    """Yields the tokens under `root` in source order, without comments."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.child_count:
            pending.extend(reversed(node.children))
        elif node.type not in COMMENTS:
            yield node


def ancestors(node: Node | None) -> Iterator[Node]:
    """Yields `node` and then each node that encloses it. Each step starts again from the root."""
    while node is not None:
        yield node
        node = node.parent


def nodes_around(root: Node, start: int, end: int) -> list[Node]:
    """Returns the nodes that hold a range of bytes, the innermost first, in one descent."""
    innermost, path = root.descendant_for_byte_range(start, end), [root]
    while innermost and path[-1] != innermost:
        path.append(path[-1].child_with_descendant(innermost) or innermost)
    return path[::-1]


def siblings_before(node: Node) -> Iterator[Node]:
    """Yields the nearest first.

    `prev_sibling` walks a whole run of comments at each step, so they are read in growing windows.
    """
    if (nearest := node.prev_sibling) is None:
        return
    yield nearest
    parent, end, reach = node.parent, nearest.start_byte, 256
    while parent is not None and end > parent.start_byte:
        start, window = max(end - reach, 0), []
        for child in children_from(parent, start):
            if child.start_byte >= end:
                break
            window.append(child)
        yield from reversed(window)
        end, reach = min(window[0].start_byte, start) if window else start, 2 * reach


def code_below(root: Node, offset: int) -> Node | None:
    """If the byte at `offset` is in a comment, returns the next of its siblings that is none."""
    comment = root.descendant_for_byte_range(offset, offset + 1)
    if comment is None or comment.type not in COMMENTS or comment.parent is None:
        return None
    return next((n for n in children_from(comment.parent, offset) if n.type not in COMMENTS), None)


def children_from(parent: Node, offset: int) -> Iterator[Node]:
    """Yields the children that end after `offset`, each in constant time."""
    cursor = parent.walk()
    goes_on = cursor.goto_first_child_for_byte(offset) is not None
    while goes_on and cursor.node is not None:
        yield cursor.node
        goes_on = cursor.goto_next_sibling()


def _first_cause(error: BaseException) -> BaseException:
    while error.__cause__:
        error = error.__cause__
    return error
