"""Compares conditions by meaning: picks inputs that a claim covers, and runs the guards on them."""

import operator
import re
from collections.abc import Iterator
from typing import NamedTuple

from hierarchynet.analysis import values as v
from hierarchynet.analysis.code import Unsayable, code_of
from hierarchynet.analysis.findings import Certainty, Outcome
from hierarchynet.analysis.java_types import FLOATS
from hierarchynet.claims.conditions import MIRRORED, OPPOSITE, number_of
from hierarchynet.claims.model import Test
from hierarchynet.claims.subjects import as_code

_HOLDS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_HOLDS |= {"==": operator.eq, "!=": operator.ne}
_STEPS = {"<": (-1,), "<=": (0, -1), ">": (1,), ">=": (0, 1), "==": (0,), "!=": ()}
_FRACTION = 2**-20


class Sample(NamedTuple):
    """All calls in which `term` is `value`, or `value` more than `base`. None stands for null."""

    term: str
    value: float | None
    base: str = ""

    def decides(self, condition: v.Value) -> bool | None:
        """None if it depends on something else."""
        match condition:
            case v.Constant():
                return condition == v.TRUE
            case v.Not(operand):
                return None if (inner := self.decides(operand)) is None else not inner
            case v.And(operands) | v.Or(operands):
                decisive = isinstance(condition, v.Or)
                answers = set(map(self.decides, operands))
                return (
                    decisive if decisive in answers else None if None in answers else not decisive
                )
            case v.Comparison(left, relation, right):
                return self._compares(left, relation, right)
            case v.InstanceOf(v.Parameter(self.term)) if self.value is None:
                return False
            case v.Call(v.Parameter(name), "isEmpty", ()):
                return self.passes(Test(f"#{name}", "==", 0))
        return None

    def passes(self, test: Test) -> bool | None:
        left, relation, right = test
        if right == "null":
            is_about = left == self.term.removeprefix("#")
            return (self.value is None) == (relation == "==") if is_about else None
        if self.base and (right, left) == (self.term, self.base):
            left, relation, right = self.term, MIRRORED[relation], self.base
        if self.value is None or left != self.term:
            return None
        if isinstance(right, str):
            return _HOLDS[relation](self.value, 0) if right == self.base else None
        return None if self.base else bool(_HOLDS[relation](self.value, right))

    def may_reach(self, outcome: Outcome) -> bool:
        return False not in (self.decides(outcome.when), self.decides(outcome.given))

    def leads_to(self, outcome: Outcome) -> bool:
        """By a test of the code's: what happens to every input says nothing about this one."""
        is_sure = outcome.certainty is not Certainty.POSSIBLY and outcome.when != v.TRUE
        return is_sure and self.decides(outcome.when) is True and self.may_reach(outcome)

    def _compares(self, left: v.Value, relation: str, right: v.Value) -> bool | None:
        ours, theirs = _term(left), _term(right)
        if ours is None or theirs is None:
            return None
        literal = right.literal if isinstance(right, v.NamedConstant) else right
        number = literal_number(literal.text) if isinstance(literal, v.Constant) else None
        return self.passes(Test(ours, relation, theirs if self.base or number is None else number))

    def __str__(self) -> str:
        """Follows "if"."""
        term, base = (re.sub(r"#([\w$]+)", r"\1.length", e) for e in (self.term, self.base))
        if self.value is None:
            return f"`{term}` is null"
        if base:
            sign = "equals" if not self.value else "is below" if self.value < 0 else "is above"
            return f"`{term}` {sign} `{base}`"
        if re.fullmatch(r"#[\w$]+", self.term):
            size = f"has a size of {self.value:.0f}" if self.value else "is empty"
            return f"`{self.term[1:]}` {size}"
        return f"`{term}` is {self.value:.15g}"


def samples_of(test: Test, type_name: str) -> Iterator[Sample]:
    """Those that pass the test and lie nearest to failing it."""
    left, relation, right = test
    if right == "null":
        yield from [Sample(left, None)] * (relation == "==")
        return
    for step in _STEPS[relation]:
        if isinstance(right, str):
            yield Sample(left, step, right)
        elif right + step >= 0 or not left.startswith("#"):
            is_whole = type_name not in FLOATS and right == int(right)
            yield Sample(left, right + step * (1 if is_whole else _FRACTION))


def edge_of(test: Test, type_name: str) -> Sample | None:
    """The last value that passes a bound, if there is such a value."""
    is_bound = test.relation not in ("==", "!=")
    is_open = type_name in FLOATS and "=" not in test.relation
    return next(samples_of(test, type_name), None) if is_bound and not is_open else None


def negated(test: Test) -> Test:
    return test._replace(relation=OPPOSITE[test.relation])


def literal_number(text: str) -> float | None:
    """That of a decimal literal. One with a leading zero is octal."""
    return None if re.match(r"-?0\d", text) else number_of(text.replace("_", ""))


def _term(value: v.Value) -> str | None:
    try:
        return value.text if isinstance(value, v.Constant) else as_code(code_of(value, ()))
    except Unsayable:
        return None
