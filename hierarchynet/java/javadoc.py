"""Finds doc comments as javac does, and reads their first sentences as plain text."""

import html
import re
from dataclasses import dataclass
from itertools import takewhile

from tree_sitter import Node

from hierarchynet.java.parsing import COMMENTS, siblings_before, text_of

_READ_LIMIT = 20_000  # characters of one comment
_SENTENCE_LIMIT = 1_000
_MARGIN = re.compile(r"^[ \t]*(?:///|\*+)?[ \t]*", re.MULTILINE)
_BLOCK_TAG = re.compile(r"^@(?=[a-zA-Z])", re.MULTILINE)
_INLINE_TAG = re.compile(r"\{@(\w+)\s*((?:[^{}]|\{[^{}]*\})*+)\}")
_CODE_ELEMENT = re.compile(r"</?(?:code|tt)>", re.IGNORECASE)
_STYLE_ELEMENT = re.compile(r"</?(?:a|b|i|u|em|strong|var|cite|span|sup|sub)\b[^<>]*>", re.I)
_PARAGRAPH_END = re.compile(r"\n\n|</?(?:p|br|pre|[uod]l|h\d|table|div|blockquote)\b[^<>]*>", re.I)
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.?](?=\s|$)")
_REFERENCE = re.compile(r"([^\s(]*)(?:\([^)]*\))?\s*(.*)", re.DOTALL)


@dataclass(frozen=True)
class DocComment:
    """First sentences, with code in backticks. Tags are keyed like `@param size`."""

    summary: str
    tags: dict[str, str]


def doc_comment_before(declaration: Node) -> str | None:
    """Returns the doc comment that documents the declaration starting at this node."""
    return "\n".join(text_of(node).rstrip() for node in doc_comment_nodes(declaration)) or None


def doc_comment_nodes(declaration: Node) -> list[Node]:
    """Returns that comment's nodes: one `/** */`, or a `///` for each of its adjacent lines."""
    markdown: list[Node] = []
    for node in takewhile(lambda node: node.type in COMMENTS, siblings_before(declaration)):
        text = text_of(node)
        if markdown and node.start_point.row + 1 < markdown[-1].start_point.row:
            break
        if text.startswith("///") and not text.startswith("////"):
            markdown.append(node)
        elif markdown:
            break
        elif text.startswith("/**") and text != "/**/":
            return [node]
    return markdown[::-1]


def read_doc_comment(comment: str) -> DocComment:
    if comment.startswith("/**"):
        comment = comment[3:-2].rstrip("*")
    text = _MARGIN.sub("", comment[:_READ_LIMIT].replace("\r", ""))
    description, *blocks = _BLOCK_TAG.split(text)
    tags: dict[str, str] = {}
    for block in blocks:
        match block.split(maxsplit=2):
            case ["return", *words]:
                tags.setdefault("@return", _first_sentence(" ".join(words)))
            case ["param", name, words]:
                tags.setdefault(f"@param {name}", _first_sentence(words))
            case ["throws" | "exception", name, words]:
                tags.setdefault(f"@throws {name}", _first_sentence(words))
    return DocComment(_first_sentence(description), tags)


def _first_sentence(text: str) -> str:
    paragraphs = (part for part in _PARAGRAPH_END.split(text[:_SENTENCE_LIMIT]) if part.strip())
    text = _STYLE_ELEMENT.sub("", _CODE_ELEMENT.sub("`", next(paragraphs, "")))
    text = re.sub("`+", "`", html.unescape(_INLINE_TAG.sub(_inline_text, text)))
    end = _SENTENCE_END.search(text)
    return " ".join(text[: end.end() if end else None].split()).lstrip("-: ")


def _inline_text(tag: re.Match[str]) -> str:
    name, content = tag[1], tag[2].strip()
    if name == "code":
        return f"`{content}`"
    if name in ("literal", "summary"):
        return _INLINE_TAG.sub(_inline_text, content)
    if name == "return":
        return f"Returns {_INLINE_TAG.sub(_inline_text, content)}."
    if name in ("link", "linkplain", "value") and (reference := _REFERENCE.match(content)):
        target, label = reference.groups()
        return _INLINE_TAG.sub(_inline_text, label) or f"`{re.split('[#.]', target)[-1]}`"
    return tag[0]
