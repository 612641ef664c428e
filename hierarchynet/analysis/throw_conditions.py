"""Says when a member throws an exception, where its findings leave no doubt."""

from hierarchynet.analysis.code import Unsayable
from hierarchynet.analysis.conditions import MAX_CLAUSES, Wording, worded
from hierarchynet.analysis.findings import Certainty
from hierarchynet.analysis.prover import findings_of
from hierarchynet.analysis.values import TRUE
from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import unqualified

ALWAYS = "always"


def throw_condition(member: Member, tag: Tag) -> str | None:
    """Returns the line for a `@throws` tag, such as "if `size` is negative", or None."""
    if tag.kind != "throws":
        return None
    findings, exception = findings_of(member), unqualified(tag.name)
    throws = [each for each in findings.throws if unqualified(each.exception) == exception]
    if len(throws) > MAX_CLAUSES or any(e.certainty is not Certainty.EXACTLY for e in throws):
        return None
    if len({each.exception for each in throws}) != 1:
        return None  # two packages may each have one of that name
    if throws[0].when == TRUE and not findings.actions:
        return ALWAYS
    try:
        wording = Wording(member)
        return "if " + worded([case for each in throws for case in wording.cases_of(each.when)])
    except Unsayable:
        return None
