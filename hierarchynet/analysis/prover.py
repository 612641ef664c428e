"""Proves a member's findings."""

from hierarchynet.analysis.findings import Findings
from hierarchynet.syntax.members import Member


def findings_of(member: Member) -> Findings:
    raise NotImplementedError
