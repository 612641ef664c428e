"""Proves a member's findings."""

from hierarchynet.analysis.findings import Findings
from hierarchynet.java.members import Member


def findings_of(member: Member) -> Findings:
    raise NotImplementedError
