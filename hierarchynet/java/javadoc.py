"""Finds doc comments as javac does, and reads their first sentences as plain text."""

from functools import cached_property
from itertools import pairwise

from tree_sitter import Node

from hierarchynet.java.doc_text import bare_of, prose_of, tag_starts, unescaped
from hierarchynet.java.first_sentence import first_sentence
from hierarchynet.java.parsing import COMMENTS, siblings_before, text_of


class DocComment:
    """First sentences, with code in backticks. Tags are keyed like `@param size`."""

    def __init__(self, comment: str) -> None:
        self._is_markdown, self._bare = comment.startswith("///"), bare_of(comment)
        prose = prose_of(self._bare, self._is_markdown, hide_examples=False)
        self._bounds = [*tag_starts(comment, prose), len(comment)]

    @cached_property
    def summary(self) -> str:
        return first_sentence(self._bare[: self._bounds[0]], self._is_markdown)

    @cached_property
    def tags(self) -> dict[str, str]:
        texts: dict[str, str] = {}
        for start, end in pairwise(self._bounds):
            match self._bare[start:end].split(maxsplit=2):
                case ["@return", *words]:
                    texts.setdefault(tag_label("return"), " ".join(words))
                case ["@param", name, text]:
                    texts.setdefault(tag_label("param", name), text)
                case ["@throws" | "@exception", name, text]:
                    texts.setdefault(tag_label("throws", name), text)
        return {tag: first_sentence(text, self._is_markdown) for tag, text in texts.items()}


def tag_label(kind: str, name: str = "") -> str:
    return f"@{kind} {name}".rstrip()


def doc_comment_before(declaration: Node) -> str | None:
    """Returns the doc comment that documents the declaration starting at this node."""
    return "\n".join(text_of(node).rstrip() for node in doc_comment_nodes(declaration)) or None


def doc_comment_nodes(declaration: Node) -> list[Node]:
    """Returns that comment's nodes: one `/** */`, or a `///` for each of its adjacent lines.

    Banners of more slashes count only between such lines.
    """
    markdown: list[Node] = []
    length = 0  # without the banners on top
    for node in siblings_before(declaration):
        if node.type not in COMMENTS:
            break
        if markdown and node.start_point.row + 1 < markdown[-1].start_point.row:
            break
        text = node.text or b""
        if text.startswith(b"////"):
            markdown += [node] if markdown else []
        elif text.startswith(b"///"):
            markdown.append(node)
            length = len(markdown)
        elif markdown:
            break
        elif text.startswith(b"/**") and text != b"/**/":
            return [node]
    return markdown[:length][::-1]


def read_doc_comment(comment: str) -> DocComment:
    """Data sets also hold comments without their delimiters."""
    comment = unescaped(comment)
    if comment.startswith("///") or (comment.startswith("/**") and comment.endswith("*/")):
        return DocComment(comment)
    return DocComment(f"/**\n{comment.removeprefix('/**')}\n*/")
