"""Picks one declaration out of source text, and gives results in that text's own positions."""

from collections.abc import Iterable, Sequence

import numpy as np

from hierarchynet import results
from hierarchynet.errors import HierarchyNetError
from hierarchynet.explain.explanation import WeightedToken
from hierarchynet.explain.heat import cut_offset, heat_spans
from hierarchynet.javadoc.tags import SUMMARY
from hierarchynet.project.document import Origin, ProjectDocument
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.document import decode, encode
from hierarchynet.syntax.members import CLOSING, OPENING, Member, members
from hierarchynet.syntax.misreads import is_misread
from hierarchynet.writing.describing import describe
from hierarchynet.writing.summarizer import Summarizer


class Selection:
    """The declaration at `line` of a file; without a line, the one member that `source` is."""

    def __init__(
        self, source: str, line: int | None, origin: Origin | None = None, java_version: int = 0
    ) -> None:
        if not isinstance(source, str):
            raise TypeError(f"source must be Java text as a str, not {type(source).__name__}")
        if source.startswith("\ufeff"):
            source = " " + source[1:]
        self._shift = len(OPENING) if line is None else 0
        self._document = ProjectDocument(
            encode(OPENING + source + CLOSING if line is None else source), java_version, origin
        )
        self._chosen_line = line
        data = np.frombuffer(self._document.source, dtype=np.uint8)
        self._continuation_bytes = np.flatnonzero(data & 0xC0 == 0x80)

    def summarize(self, summarizer: Summarizer) -> results.Summary:
        member = self._chosen(self._document.declarations, "method, field or a type's header")
        described = describe(self._document, member, summarizer)
        confidence, *of_tags = described.confidences or [None] * (1 + len(described.tags))
        tags = (
            results.TagLine(
                tag.kind, tag.name, text, sure, self._clauses(described.clauses_of(tag, text))
            )
            for (tag, text), sure in zip(described.tags, of_tags, strict=True)
        )
        clauses = self._clauses(described.clauses_of(SUMMARY, described.summary))
        return results.Summary(member.name, described.summary, tuple(tags), confidence, clauses)

    def explain(self, summarizer: Summarizer) -> results.Explanation:
        member, source, place = self.require_member(), self._document.source, self._place
        notes = self._document.notes_beside(member)
        explained = summarizer.explain(member, notes, view=self._document.view)
        hcr, gate = explained.hcr, float(explained.structure_share)
        cut = cut_offset(source, hcr)
        return results.Explanation(
            name=member.name,
            summary=explained.summary,
            confidence=explained.confidence,
            clauses=self._clauses(explained.clauses),
            member=results.Span(*place(member.start, member.end)),
            unread=None if cut is None else results.Span(*place(cut, member.end)),
            structure_share=None if np.isnan(gate) else gate,
            subtrees=tuple(
                results.Subtree(
                    *place(start, end),
                    text=decode(source[start:end]),
                    rank=rank,
                    share=share,
                    vertex=vertex,
                    tokens=self._tokens(tokens),
                )
                for rank, (start, end, share, vertex, tokens) in enumerate(explained.subtrees, 1)
            ),
            heat=tuple(
                results.Heat(*place(span.start, span.end), span.level, span.vertex)
                for span in heat_spans(source, member, explained)
            ),
            words=tuple(
                results.Word(word.text, self._tokens(word.tokens), word.context_share)
                for word in explained.words
            ),
            vertices=tuple(
                results.Vertex(*place(start, end), hcr.nodes[root].kind, role.value)
                for role, root, start, end in hcr.vertices
            ),
            edges=tuple(
                results.Edge(kind.value, *edge) for kind in hcr.edges for edge in hcr.edges[kind]
            ),
        )

    def _lone_member(self) -> Member:
        found = members(self._document.tree)
        if found and found[-1].start < found[0].end:  # any others are inside the first
            member, body = found[0], found[0].first_node.parent
            if body and body.start_byte < self._shift:
                if member.end <= len(self._document.source) - len(CLOSING):
                    return member
                raise HierarchyNetError(f"the body of {member.name} is not closed")
        raise HierarchyNetError(
            "the text is not one method or constructor: for a file, give a line"
        )

    def require_member(self) -> Member:
        members = [each for each in self._document.declarations if isinstance(each, Member)]
        member = self._chosen(members, "method or constructor")
        assert isinstance(member, Member)
        return member

    def _chosen(self, among: Sequence[Declaration], kind: str) -> Declaration:
        line = self._chosen_line
        if (found := self._lone_member() if line is None else self._on(line, among)) is None:
            raise HierarchyNetError(f"line {line} is not in a {kind}")
        if is_misread(self._document, found):
            raise HierarchyNetError(
                f"the header on line {self._line(found.start)}, or the code before it, "
                "does not parse"
            )
        return found

    def _on(self, line: int, among: Sequence[Declaration]) -> Declaration | None:
        """The first that starts on the line, or else the innermost one around it.

        A method or constructor comes before any other kind.
        """
        around = [each for each in among if self._line(each.start) <= line <= self._line(each.end)]
        around = [each for each in around if isinstance(each, Member)] or around
        starting = (each for each in around if self._line(each.start) == line)
        return next(starting, around[-1] if around else None)

    def _clauses(
        self, clauses: Iterable[tuple[str, Sequence[tuple[int, int]]]]
    ) -> tuple[results.Clause, ...]:
        found = []
        for text, spans in clauses:
            proof = tuple(results.Span(*self._place(*span)) for span in spans)
            lines = {
                n for start, end in spans for n in range(self._line(start), self._line(end) + 1)
            }
            found.append(results.Clause(text, proof, tuple(sorted(lines))))
        return tuple(found)

    def _tokens(self, tokens: Iterable[WeightedToken]) -> tuple[results.Token, ...]:
        source = self._document.source
        return tuple(
            results.Token(*self._place(start, end), decode(source[start:end]), share)
            for start, end, share in tokens
        )

    def _place(self, start: int, end: int) -> tuple[int, int, int, int]:
        """Turns a range of bytes into the fields of a Span."""
        line, column = self._document.point(start)
        first, last, line_start = map(self._index, (start, end, start - column))
        return first, last, line + 1, first - line_start + 1

    def _index(self, offset: int) -> int:
        return max(offset - int(self._continuation_bytes.searchsorted(offset)) - self._shift, 0)

    def _line(self, offset: int) -> int:
        return self._document.point(offset)[0] + 1
