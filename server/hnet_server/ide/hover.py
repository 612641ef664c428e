"""Renders a description and its explanation as Markdown."""

import re

from hierarchynet.runtime.explanation import Explanation, WeightedSubtree
from hnet_server.ide.document import Document, decode

_SHOWN_SUBTREES = 5
_SNIPPET_LENGTH = 70
_CODE_OR_MARKUP = re.compile(r"(`[\w$]+`)|[\\`*_\[\]<>&~|$#!]")


def hover_markdown(document: Document, description: Explanation) -> str:
    summary = _CODE_OR_MARKUP.sub(lambda match: match[1] or "\\" + match[0], description.summary)
    structure = round(100 * description.structure_share)
    paragraphs = [
        f"**Generated summary:** {summary}",
        "Most important subtrees, by attention:",
        "\n".join(_item(document, subtree) for subtree in description.subtrees[:_SHOWN_SUBTREES]),
        f"Gate: {structure}% structure, {100 - structure}% text",
    ]
    if description.hcr.is_cut:
        paragraphs.append("The model read only the first part of this long method.")
    return "\n\n".join(paragraphs)


def _item(document: Document, subtree: WeightedSubtree) -> str:
    snippet = " ".join(decode(document.source[subtree.start : subtree.end]).split())
    if len(snippet) > _SNIPPET_LENGTH:
        snippet = snippet[: _SNIPPET_LENGTH - 1] + "…"
    line = document.point(subtree.start)[0] + 1
    return f"- **{subtree.share:.0%}** line {line}: {_code_span(snippet)}"


def _code_span(code: str) -> str:
    """Fences `code` with more backticks than it holds in a row, so that it stays text."""
    longest = max(map(len, re.findall("`+", code)), default=0)
    fence, gap = "`" * (longest + 1), " " * bool(longest)
    return f"{fence}{gap}{code}{gap}{fence}"
