"""What each kind of finding claims of one call."""

from collections.abc import Iterator
from typing import NamedTuple

from hierarchynet.analysis.findings import Certainty, Clamp, Findings, Invoke, ResultKind
from hierarchynet.analysis.values import Call, Constant
from tools.soundness.probes import Probes

_SPECIAL = {ResultKind.NULL, ResultKind.LITERAL, ResultKind.NAMED_CONSTANT, ResultKind.ARGUMENT}


class Run(NamedTuple):
    outcome: str  # the result; or `!`, and the exception's name unless it is unforeseen
    is_unchanged: bool
    override_ran: bool
    marks: list[str]
    lazy_field: str
    row: list[str]

    @classmethod
    def read(cls, line: str) -> "Run":
        outcome, same, override, marks, lazy_field, *row = line.split("\t")
        return cls(
            outcome, same == "true", override == "true", marks[1:-1].split(", "), lazy_field, row
        )


class Verdict(NamedTuple):
    kind: str
    finding: object
    is_upheld: bool


class Claims:
    def __init__(self, findings: Findings, has_try: bool) -> None:
        self.findings, self.probes, self._has_try = findings, Probes(), has_try
        self._marks = [
            (action, action.call.arguments[0].text)
            for action in findings.actions
            if isinstance(action, Invoke) and isinstance(action.call, Call) and not action.loops
            if action.call.name == "mark" and isinstance(action.call.arguments[0], Constant)
        ]
        outcomes = [*findings.returns, *findings.throws, *filter(None, [findings.does_nothing])]
        for each in outcomes:
            self.probes.add_condition(each.when)
            self.probes.add_condition(each.given)
        for action, _ in self._marks:
            self.probes.add_condition(action.when)
        values = [each.value for each in findings.returns]
        values += [v for each in findings.clamps for v in (each.value, each.low, each.high) if v]
        if findings.creates_once:
            values.append(findings.creates_once.target)
        for value in values:
            self.probes.add_value(value)
        self.count = len(outcomes) + len(self._marks) + len(findings.clamps)
        self.count += findings.creates_once is not None

    def judge(self, run: Run) -> Iterator[Verdict]:
        """Yields a verdict on each finding that says something of this call."""
        if run.outcome != "!":
            yield from self._throws(run)
        if not run.outcome.startswith("!"):
            yield from self._returns(run)
            yield from self._effects(run)
            for clamp in self.findings.clamps:
                yield from self._clamp(clamp, run)

    def _throws(self, run: Run) -> Iterator[Verdict]:
        truth, thrown = self.probes.truth, run.outcome.removeprefix("!")
        for each in self.findings.throws:
            if each.certainty is not Certainty.POSSIBLY and truth(each.when, run.row):
                is_first = truth(each.given, run.row)
                is_upheld = thrown == each.exception if is_first else run.outcome[0] == "!"
                yield Verdict("throws", each, is_upheld)
        ways = [each for each in self.findings.throws if each.exception == thrown]
        if ways and all(each.certainty is Certainty.EXACTLY for each in ways):
            holds = [truth(each.when, run.row) for each in ways]
            if None not in holds:
                yield Verdict("throws", ways[0], any(holds))

    def _returns(self, run: Run) -> Iterator[Verdict]:
        for each in self.findings.returns:
            holds, shown = (
                self.probes.truth(each.when, run.row),
                self.probes.shown(each.value, run.row),
            )
            is_exact = each.certainty is Certainty.EXACTLY and each.kind in _SPECIAL
            if holds and each.certainty is not Certainty.POSSIBLY:
                if each.kind is ResultKind.COPY:
                    yield Verdict("returns", each, run.outcome.startswith("new"))
                elif shown is not None:
                    yield Verdict("returns", each, shown == run.outcome)
            elif holds is False and shown is not None and is_exact:
                yield Verdict("returns", each, shown != run.outcome)

    def _effects(self, run: Run) -> Iterator[Verdict]:
        idle, once = self.findings.does_nothing, self.findings.creates_once
        # An override of a getter is presumed to change nothing, and this one does.
        if idle and self.probes.truth(idle.when, run.row) and not run.override_ran:
            yield Verdict("does nothing", idle, run.is_unchanged)
        if once:
            before = self.probes.shown(once.target, run.row)
            is_upheld = run.outcome == run.lazy_field and before in ("null", run.outcome)
            yield Verdict("creates once", once, is_upheld)
        for action, place in self._marks:
            if (holds := self.probes.truth(action.when, run.row)) is not None:
                may_be_cut_short = self._has_try and holds
                yield Verdict("acts", action, holds == (place in run.marks) or may_be_cut_short)

    def _clamp(self, clamp: Clamp, run: Run) -> Iterator[Verdict]:
        shown = [
            self.probes.shown(each, run.row) if each else default
            for each, default in ((clamp.value, ""), (clamp.low, "-inf"), (clamp.high, "inf"))
        ]
        if clamp.target is None and None not in shown:
            value, low, high = (float(each or "") for each in shown)
            if value != value:
                yield Verdict("clamps", clamp, clamp.may_be_nan)
            elif low <= high:
                yield Verdict("clamps", clamp, float(run.outcome) == min(max(value, low), high))
