"""Words the hovers on a member's name and on its statements, as Markdown or as plain text."""

import math
import re
from collections import defaultdict

from hierarchynet.analysis.flow.tree import Role
from hierarchynet.explain.explanation import Explanation, WeightedSubtree
from hierarchynet.explain.heat import cut_offset, percent, vertex_at
from hierarchynet.hcr.representation import EdgeKind
from hierarchynet.syntax.document import Document, decode
from hierarchynet.text.code_spans import CODE_SPAN
from hierarchynet.writing.wording import confidence_note

_SHOWN = 5  # subtrees, tokens, and dependences of each kind
_SNIPPET_LENGTH = 70
_CODE_OR_MARKUP = re.compile(CODE_SPAN.pattern + r"|[\\`*_\[\]<>&~|$#!]")
_DEPENDENCES = {EdgeKind.DATA: "Takes data from:", EdgeKind.CONTROL: "Is controlled by:"}
_CUT = "The model read only the first part of this long method"


class HoverText:
    def __init__(self, document: Document, explanation: Explanation, markdown: bool) -> None:
        self._document, self._explanation, self._markdown = document, explanation, markdown

    def of_member(self) -> str:
        explanation = self._explanation
        items = (
            f"- {self._bold(percent(subtree.share))} {self._located(subtree.vertex)}"
            for subtree in explanation.subtrees[:_SHOWN]
        )
        return self._joined(
            f"{self._bold('Generated summary:')} {self._summary()}",
            confidence_note(explanation.confidence),
            "Most important subtrees, by attention:",
            "\n".join(items),
            _gate(explanation.structure_share),
        )

    def of_statement(self, anchor: int) -> str | None:
        """None if the byte at `anchor` is in no subtree, as can happen in half-typed code."""
        hcr, subtrees = self._explanation.hcr, self._explanation.subtrees
        cut = cut_offset(self._document.source, hcr)
        if cut is not None and anchor >= cut:
            return f"{_CUT}. It stopped before this code, which has no part in the summary."
        vertex = vertex_at(hcr, anchor)
        relation = "on reading" if self._explanation.confidence is None else "behind"
        for rank, subtree in enumerate(subtrees, 1):
            if subtree.vertex == vertex:
                return self._joined(
                    self._code(self._text(subtree.start, subtree.end)),
                    f"{self._bold(f'Rank {rank} of {len(subtrees)}')}, with "
                    f"{percent(subtree.share)} of the attention {relation} “{self._summary()}”",
                    self._tokens(subtree),
                    *(self._dependences(vertex, kind) for kind in _DEPENDENCES),
                )
        return None

    def _tokens(self, subtree: WeightedSubtree) -> str:
        """A name's words count as the name, and its occurrences as one."""
        shares: defaultdict[str, float] = defaultdict(float)
        for start, end, share in subtree.tokens:
            whole = self._document.tree.root_node.descendant_for_byte_range(start, end)
            if whole and whole.type.endswith("identifier"):
                start, end = whole.byte_range
            shares[self._text(start, end)] += share
        ranked = sorted(shares, key=lambda text: -shares[text])[:_SHOWN]
        items = [f"{self._code(text)} {percent(shares[text])}" for text in ranked]
        return f"Weightiest tokens: {', '.join(items)}" if items else ""

    def _dependences(self, vertex: int, kind: EdgeKind) -> str:
        edges = self._explanation.hcr.edges[kind]
        sources = [source for source, target in edges if target == vertex]
        items = [f"- {self._located(source)}" for source in sources[:_SHOWN]]
        if len(sources) > _SHOWN:
            items.append(f"- and {len(sources) - _SHOWN} more")
        return "\n".join([_DEPENDENCES[kind], *items]) if items else ""

    def _located(self, index: int) -> str:
        hcr = self._explanation.hcr
        role, root, start, end = hcr.vertices[index]
        if role is Role.STRUCTURE:  # such as a `for` without a condition
            start, end = hcr.token_range(root)
        return f"line {self._document.point(start)[0] + 1}: {self._code(self._text(start, end))}"

    def _joined(self, *paragraphs: str) -> str:
        note = (
            f"{_CUT}, and all this holds for that part alone."
            if self._explanation.hcr.is_cut
            else ""
        )
        return "\n\n".join(filter(None, (*paragraphs, note)))

    def _text(self, start: int, end: int) -> str:
        text = " ".join(decode(self._document.source[start:end]).split())
        return text if len(text) <= _SNIPPET_LENGTH else text[: _SNIPPET_LENGTH - 1] + "…"

    def _summary(self) -> str:
        summary = self._explanation.summary
        escaped = _CODE_OR_MARKUP.sub(lambda match: "\\" * (not match[1]) + match[0], summary)
        return escaped if self._markdown else summary

    def _bold(self, text: str) -> str:
        return f"**{text}**" if self._markdown else text

    def _code(self, code: str) -> str:
        """Fences `code` with more backticks than it holds in a row, so that it stays text."""
        longest = max(map(len, re.findall("`+", code)), default=0)
        fence, gap = "`" * (longest + 1), " " * bool(longest)
        return f"{fence}{gap}{code}{gap}{fence}" if self._markdown else code


def _gate(structure_share: float) -> str:
    if math.isnan(structure_share):
        return ""
    structure = round(100 * structure_share)
    return f"Gate: {structure}% structure, {100 - structure}% text"
