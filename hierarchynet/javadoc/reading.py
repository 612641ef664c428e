"""Reads the first sentences of a doc comment as plain text."""

from functools import cached_property

from hierarchynet.javadoc.first_sentence import first_sentence
from hierarchynet.javadoc.layout import layout_of
from hierarchynet.javadoc.tag_heads import Parameters
from hierarchynet.javadoc.text import unescaped


class DocComment:
    """First sentences, with code in backticks. Tags are keyed like `@param size`."""

    def __init__(self, comment: str) -> None:
        self.layout = layout_of(comment, Parameters())

    @cached_property
    def summary(self) -> str:
        return first_sentence(self.layout.description, self.layout.is_markdown)

    @cached_property
    def tags(self) -> dict[str, str]:
        layout, texts = self.layout, dict[str, str]()
        for block in layout.blocks:
            if (
                block.kind == "return" or (block.name and block.words)
            ) and block.label not in texts:
                text = layout.bare[block.start + block.head.end : block.end]
                texts[block.label] = first_sentence(text, layout.is_markdown)
        return texts


def read_doc_comment(comment: str) -> DocComment:
    """Data sets also hold comments without their delimiters."""
    comment = unescaped(comment)
    if comment.startswith("///") or (comment.startswith("/**") and comment.endswith("*/")):
        return DocComment(comment)
    return DocComment(f"/**\n{comment.removeprefix('/**')}\n*/")
