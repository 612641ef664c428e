"""Finds where the code refuses a value that a `@param` allows."""

import re
from collections.abc import Iterator

from hierarchynet.analysis.logic import negate
from hierarchynet.claims.body import Body, Role
from hierarchynet.claims.model import AcceptsNull, Bounded, Contradiction, Rewrite
from hierarchynet.claims.samples import Sample, edge_of, negated
from hierarchynet.claims.subjects import Subjects, spelling_of
from hierarchynet.claims.wording import condition_words, guards_on
from hierarchynet.syntax.parsing import text_of, unqualified


def refused_null(body: Body, claim: AcceptsNull) -> Iterator[Contradiction]:
    name, sample = claim.parameter, Sample(claim.parameter, None)
    if node := body.first_dereference(name):
        proof, fate = node.byte_range, "is dereferenced without a test"
    elif _is_guarded(body, name) and (
        throws := next(filter(sample.leads_to, body.findings.throws), None)
    ):
        proof, fate = throws.spans[0], f"is refused with {unqualified(throws.exception)}"
    else:
        return
    text = claim.words.text
    yield Contradiction(
        claim.words.range,
        f"The comment allows `{name}` to be null, but null {fate}.",
        proof,
        f"Here null {fate}.",
        Rewrite(claim.words.range, f"{'Must' if text[0].isupper() else 'must'} not be `null`")
        if not text.startswith("or ")
        else Rewrite(claim.words.range, "but not `null`"),
    )


def refused_bound(body: Body, claim: Bounded, subjects: Subjects) -> Iterator[Contradiction]:
    """A guard that lets more pass than the comment does is no contradiction."""
    name = claim.tests[0].left
    if not _is_guarded(body, name) or _has_usual_guard(body, claim):
        return
    for edge in filter(None, (edge_of(test, subjects.types[name]) for test in claim.tests)):
        for throws in filter(edge.leads_to, body.findings.throws):
            valid = condition_words(body, negate(guards_on({name}, [throws]))) or ""
            demand = re.fullmatch(rf"`{re.escape(name)}` is (not )?((?:(?! is ).)+)", valid)
            must = "Must" if claim.words.text[0].isupper() else "must"
            yield Contradiction(
                claim.words.range,
                f"The comment says “{claim.words.text}”, but {unqualified(throws.exception)} is "
                f"thrown if {edge}.",
                throws.spans[0],
                "Here that value is refused.",
                demand and Rewrite(claim.words.range, f"{must} {demand[1] or ''}be {demand[2]}"),
            )
            return


def _has_usual_guard(body: Body, claim: Bounded) -> bool:
    """Whether the body tests for the very opposite of each bound."""
    code = spelling_of(text_of(body.node))
    refused = (negated(test) for test in claim.tests if not isinstance(test.right, str))
    return all(re.search(rf"{re.escape(a)}{b}{c:g}\b", code) for a, b, c in refused)


def _is_guarded(body: Body, name: str) -> bool:
    first = body.may_refuse and next(body.uses(name), None)
    return bool(first and first.role in (Role.TESTED, Role.CHECKED))
