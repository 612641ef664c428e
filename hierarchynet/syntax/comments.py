"""Finds the comments that document declarations."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from hierarchynet.javadoc.triple_slashes import MarkdownRule, has_tags
from hierarchynet.syntax.parsing import COMMENTS, siblings_before, text_of


def doc_comment_before(
    declaration: Node, rule: MarkdownRule = MarkdownRule.SENTENCES
) -> str | None:
    """Returns the doc comment that documents the declaration starting at this node."""
    return comment_text(doc_comment_nodes(declaration, rule)) or None


def comment_text(nodes: Sequence[Node]) -> str:
    return "\n".join(text_of(node).rstrip() for node in nodes)


def doc_comment_nodes(declaration: Node, rule: MarkdownRule) -> list[Node]:
    """Returns that comment's nodes: one `/** */`, or a `///` for each of its adjacent lines.

    From Java 23 on, javac takes the last of either kind, even a note. We pass over notes, so that
    tags are kept true where their author wrote them.
    """
    untagged: list[Node] = []  # the nearest Markdown, which gives way to a `/** */` just above it
    for nodes in _candidates(declaration):
        text = comment_text(nodes)
        if nodes[0].type == "block_comment":
            is_own = "@" in text or not (text.startswith("/***") or stands_apart(nodes))
            return nodes if is_own or not untagged else untagged
        if untagged:
            break
        if has_tags(text):
            return nodes
        if rule.accepts(text) and not trails_code(nodes[-1]):
            untagged = nodes
    return untagged


def stands_apart(nodes: Sequence[Node]) -> bool:
    """Whether a blank line follows the comment."""
    below = nodes[-1].next_sibling
    return below is not None and nodes[-1].end_point.row + 1 < below.start_point.row


def trails_code(comment: Node) -> bool:
    """Whether it starts on the line where the code before it ends."""
    code = next((node for node in siblings_before(comment) if node.type not in COMMENTS), None)
    return code is not None and code.end_point.row == comment.start_point.row


def _candidates(declaration: Node) -> Iterator[list[Node]]:
    """Yields each `/** */` and each run of `///` above the declaration, the nearest first.

    Banners of more slashes count only between the lines of a run.
    """
    run: list[Node] = []
    length = 0  # without the banners on top
    for node in siblings_before(declaration):
        if node.type not in COMMENTS:
            break
        text = node.text or b""
        has_slashes = text.startswith(b"///")
        if run and not (has_slashes and node.start_point.row + 1 >= run[-1].start_point.row):
            yield run[:length][::-1]
            run = []
        if text.startswith(b"////"):
            run += [node] if run else []
        elif has_slashes:
            run.append(node)
            length = len(run)
        elif text.startswith(b"/**") and text != b"/**/":
            yield [node]
    if run:
        yield run[:length][::-1]
