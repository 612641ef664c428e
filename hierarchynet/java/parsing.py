"""Parses UTF-8 Java source with tree-sitter."""

import re
from collections.abc import Iterator

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Query, QueryCursor, Tree

LANGUAGE = Language(tree_sitter_java.language())
COMMENTS = frozenset({"line_comment", "block_comment"})

# Java ends a line at a lone CR; the grammar would let a // comment run on past it.
_LONE_CR = re.compile(rb"\r(?!\n)")


def parse(source: bytes, edited: Tree | None = None) -> Tree:
    """Parses `source`, reusing what is unchanged in the `edited` earlier tree."""
    parser = Parser(LANGUAGE)
    source = _LONE_CR.sub(b"\n", source).replace(b"\0", b" ")  # NUL would end a comment
    return parser.parse(source) if edited is None else parser.parse(source, edited)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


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
    """Yields `node` and then each node that encloses it."""
    while node is not None:
        yield node
        node = node.parent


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


def children_from(parent: Node, offset: int) -> Iterator[Node]:
    """Yields the children that end after `offset`, each in constant time."""
    cursor = parent.walk()
    goes_on = cursor.goto_first_child_for_byte(offset) is not None
    while goes_on and cursor.node is not None:
        yield cursor.node
        goes_on = cursor.goto_next_sibling()
