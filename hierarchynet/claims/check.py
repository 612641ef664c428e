"""Holds a comment against its code. Cheap tests of the text come first, and the findings last."""

import re
from collections.abc import Iterator

from hierarchynet.claims.body import Body
from hierarchynet.claims.defaults import wrong_default
from hierarchynet.claims.exceptions import ThrowsCheck
from hierarchynet.claims.model import (
    AcceptsNull,
    Bounded,
    Claim,
    Contradiction,
    NeverNull,
    ReturnsIf,
    ThrowsIf,
)
from hierarchynet.claims.names import lost_members, lost_parameters
from hierarchynet.claims.omissions import Omission, omitted_results
from hierarchynet.claims.parameters import refused_bound, refused_null
from hierarchynet.claims.reading import Comment
from hierarchynet.claims.results import RETURNS_NULL, other_result, returned_null
from hierarchynet.javadoc.layout import Block, Layout
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member

_NULL = r"(?<!not )(?<!non-)(?<!not be )(?<!not \{@code )(?<!not be \{@code )[nN]ull"
_CUES = {
    "param": re.compile(rf"{_NULL}|egative|ositive|zero|than|least|most|[<>;]=? ?\d|from \d|\[\d"),
    "return": re.compile(rf"{_NULL}|(?:\d|zero|mpty).* (?:if|when) |if .*(?:[<>=] |mpty|egative)"),
}
_MOST_READ = 500
_HAS_A_CUE = re.compile(rb"@|efault|null|-1|empty")
_RESULT_CUE = re.compile(r"(?:null|-1|empty \w+)(?:\}|</code>|`)?\s+(?:if|when)|ever returns?")


def may_claim(declaration: Declaration) -> bool:
    """Whether its comment is worth cutting into parts."""
    return any(_HAS_A_CUE.search(node.text or b"") for node in declaration.comment_nodes)


def contradictions(
    document: ProjectDocument, declaration: Declaration, layout: Layout
) -> Iterator[Contradiction]:
    if "{@link" in layout.bare:
        yield from lost_members(document, declaration, layout)
    if "efault" in layout.bare:
        yield from wrong_default(declaration, layout)
    if isinstance(declaration, Member) and _is_readable(declaration):
        yield from _of_member(Body(document, declaration), Comment(layout, declaration))


def omissions(
    document: ProjectDocument, declaration: Declaration, layout: Layout
) -> Iterator[Omission]:
    if isinstance(declaration, Member) and _is_readable(declaration):
        yield from omitted_results(Body(document, declaration), Comment(layout, declaration))


def _is_readable(member: Member) -> bool:
    return len(member.body) == 1 and not member.first_node.has_error


def _of_member(body: Body, comment: Comment) -> Iterator[Contradiction]:
    claims: list[Claim] = [
        c for part in _parts(body, comment.layout) for c in comment.claims_in(part)
    ]
    if not claims:
        return
    throws = ThrowsCheck(body, comment.subjects, [c for c in claims if isinstance(c, ThrowsIf)])
    for claim in claims:
        match claim:
            case ThrowsIf():
                yield from throws.contradictions(claim)
                yield from lost_parameters(body, comment, claim)
            case ReturnsIf():
                yield from other_result(body, comment, claim)
            case NeverNull():
                yield from returned_null(body, comment, claim)
            case AcceptsNull():
                yield from refused_null(body, claim)
            case Bounded():
                yield from refused_bound(body, claim, comment.subjects)


def _parts(body: Body, layout: Layout) -> Iterator[Block | None]:
    """Those that may make a claim which this body could contradict. None is the description."""
    if _RESULT_CUE.search(layout.description):
        yield None
    for block in layout.blocks:
        cue = _CUES.get(block.kind)
        may_lie = block.kind == "return" and "ull" in block.words and RETURNS_NULL.search(body.text)
        if block.kind == "throws" or may_lie or (cue and cue.search(block.words, 0, _MOST_READ)):
            yield block
