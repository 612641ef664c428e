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
