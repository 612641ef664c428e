"""Finds a special result that a written `@return` does not mention."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hierarchynet.analysis.values import Constant, Span
from hierarchynet.claims.body import Body
from hierarchynet.claims.model import Rewrite
from hierarchynet.claims.passages import Range
from hierarchynet.claims.reading import Comment
from hierarchynet.claims.results import null_results
from hierarchynet.claims.wording import cause_words

_MENTIONS = {"null": re.compile(r"(?i)null"), "-1": re.compile(r"(?i)-1|negative|EOF|less than")}


class Omission(NamedTuple):
    range: Range
    message: str
    proof: Span
    rewrite: Rewrite | None


def omitted_results(body: Body, comment: Comment) -> Iterator[Omission]:
    layout = comment.layout
    block = next((each for each in layout.blocks if each.kind == "return" and each.words), None)
    if block is None or "{@inheritDoc" in layout.bare or "@Nullable" in body.member.modifiers:
        return
    found = {"null": next(null_results(body, comment), None)}
    if b"return -1;" in body.text:
        found["-1"] = next((e for e in body.findings.returns if e.value == Constant("-1")), None)
    text = layout.bare[block.start : block.end]
    end = block.start + len(text.removesuffix("."))
    is_one_sentence = not re.search(r"[.!?:]\s|<[a-zA-Z]+>\s|\bif\b", text)
    for value, returns in found.items():
        if returns and len(body.findings.returns) > 1 and not _MENTIONS[value].search(layout.bare):
            cause = cause_words(body, returns)
            fact = f"`{value}` if {cause}" if cause else f"`{value}`"
            yield Omission(
                (block.start, block.start + block.head.end),
                f"The comment does not say that the result can be {fact}.",
                returns.spans[0],
                Rewrite((end, end), f", or {fact}") if is_one_sentence else None,
            )
