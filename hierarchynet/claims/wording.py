"""Words for what the code does, with code in backticks. All of them come from the composer."""

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Certainty, Outcome, Returns
from hierarchynet.analysis.logic import any_of, disjuncts
from hierarchynet.claims.body import Body
from hierarchynet.writing.composer.clauses import attempt
from hierarchynet.writing.composer.conditions import clause
from hierarchynet.writing.composer.endings import cause, special_noun
from hierarchynet.writing.composer.voice import Method, Voice


def condition_words(body: Body, condition: v.Value) -> str | None:
    return attempt(clause, _voice(body), condition)


def cause_words(body: Body, outcome: Outcome) -> str | None:
    return attempt(cause, _voice(body), outcome) if outcome.when != v.TRUE else None


def result_words(body: Body, returns: Returns) -> str | None:
    return attempt(special_noun, _voice(body), returns)


def guards_on(names: set[str], outcomes: list[Outcome]) -> v.Value:
    """The alternatives of these outcomes' conditions that test one of the parameters."""
    sure = (each for each in outcomes if each.certainty is not Certainty.POSSIBLY)
    wanted = set(map(v.Parameter, names))
    cases = (case for each in sure for case in disjuncts(each.when))
    return any_of(case for case in cases if not wanted.isdisjoint(v.walk(case)))


def _voice(body: Body) -> Voice:
    return Voice(Method(body.member, body.findings), quotes_parameters=True)
