"""Puts a Java condition into words, with its code in backticks."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import groupby, pairwise
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.analysis.code import Unsayable, code_of
from hierarchynet.analysis.java_types import FLOATS, INTEGERS, TEXTS, collection_kind
from hierarchynet.analysis.logic import OPPOSITE
from hierarchynet.analysis.prover import findings_of
from hierarchynet.analysis.values import (
    And,
    Call,
    Comparison,
    Constant,
    Field,
    InstanceOf,
    NamedConstant,
    Not,
    Or,
    Parameter,
    This,
    TypeName,
    Value,
    is_as_at_the_call,
)
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.statements import unwrapped

MAX_CLAUSES = 5
# Short, on one line, and with no comment or escape.
_QUOTABLE = re.compile(r"(?!.*(?:/[*/]|  ))[\w$.,()\[\]<>=!&|^~+\-*/%'\" ]{1,40}")
_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")
_ZERO = re.compile(r"0(?:\.0*)?[LlFfDd]?")
_VALUE = re.compile(r"[`\d-]|NaN")
_ENDS_IN_AN_OBJECT = re.compile(r"[a-z] [`\d-]")  # as "less than 32" does
# None of these is true of NaN, as "not positive" would be.
_SIGNS = {"<": "negative", ">": "positive", "<=": "zero or negative", ">=": "zero or positive"}
_RELATIONS = {
    "<": "less than",
    ">": "greater than",
    "<=": "less than or equal to",
    ">=": "greater than or equal to",
    "==": "the same as",
    "!=": "not the same as",
}


class Clause(NamedTuple):
    """Reads `subject is predicate`."""

    subject: str
    predicate: str


Cases = list[tuple[Clause, ...]]  # it holds if all clauses of any one case do


def in_words(condition: Node, member: Member) -> str | None:
    """Returns what follows "whether", such as "`a` is greater than `b`"; None if not plain."""
    if (value := findings_of(member).value_at(unwrapped(condition).byte_range)) is None:
        return None
    try:
        return worded(Wording(member).cases_of(value)).replace(", or if ", ", or ")
    except Unsayable:
        return None


class Wording:
    def __init__(self, member: Member) -> None:
        self._parameters = {tag.name for tag in member.param_tags}

    def cases_of(self, condition: Value) -> Cases:
        """When it holds, in terms of the values at the call."""
        if isinstance(condition, And):
            return reduce(both, map(self.cases_of, condition.operands))
        if isinstance(condition, Or):
            return [case for each in condition.operands for case in self.cases_of(each)]
        if isinstance(condition, Constant) or not is_as_at_the_call(condition):
            raise Unsayable
        test, holds = (
            (condition.operand, False) if isinstance(condition, Not) else (condition, True)
        )
        if isinstance(test, Comparison):
            return [(clause,) for clause in self._compared(test, holds)]
        return [(self._test(test, holds),)]

    def _compared(self, test: Comparison, holds: bool) -> list[Clause]:
        """The ways in which a comparison has the value `holds`. A bound also fails for NaN."""
        if test.left == test.right or "NaN" in self._code(test.left) + self._code(test.right):
            return [self._as_code(test if holds else Not(test), True)]  # NaN is not equal to itself
        relation = test.relation if holds else OPPOSITE.get(test.relation, "!=")
        clauses = [self._comparison(test.left, relation, test.right)]
        for side in test.parts if not holds and relation != "!=" else ():
            if side.type in FLOATS and isinstance(side, Parameter | Field):
                clauses.append(Clause(self._quoted(side), "NaN"))
            elif side.type not in INTEGERS and not isinstance(side, Constant):
                return [self._as_code(test, holds)]
        return clauses

    def _comparison(self, left: Value, relation: str, right: Value) -> Clause:
        code = self._code(right)
        if _ZERO.fullmatch(code):
            if relation == "==" and (measured := _measured_by(left)):
                return Clause(self._quoted(measured), "empty")
            if relation in _SIGNS:
                return Clause(self._quoted(left), _SIGNS[relation])
        value = code if _NUMBER.fullmatch(code) else f"`{code}`"
        is_fixed = isinstance(right, Constant | NamedConstant) and right.type != "String"
        if relation in ("==", "!=") and is_fixed:
            return Clause(self._quoted(left), value if relation == "==" else f"not {value}")
        return Clause(self._quoted(left), f"{_RELATIONS[relation]} {value}")

    def _test(self, test: Value, holds: bool) -> Clause:
        negation = "" if holds else "not "
        match test:
            case InstanceOf(operand, name):
                return Clause(self._quoted(operand), f"{negation}an instance of `{name}`")
            case Call(This() | TypeName()):
                pass
            case Call(receiver, "isEmpty" | "isBlank" as name, ()):
                return Clause(self._quoted(receiver), negation + name[2:].lower())
            case Call(receiver, "equals", (argument,)):
                return Clause(
                    self._quoted(receiver), f"{negation}equal to {self._quoted(argument)}"
                )
            case Call(receiver, "contains", (argument,)) if _has_size(receiver):
                return Clause(self._quoted(argument), f"{negation}in {self._quoted(receiver)}")
        return self._as_code(test, holds)

    def _as_code(self, test: Value, holds: bool) -> Clause:
        return Clause(self._quoted(test), "`true`" if holds else "`false`")

    def _quoted(self, value: Value) -> str:
        return f"`{self._code(value)}`"

    def _code(self, value: Value) -> str:
        return _quotable(code_of(value, self._parameters))


def both(first: Cases, second: Cases) -> Cases:
    if len(first) * len(second) > MAX_CLAUSES:
        raise Unsayable
    return [tuple(dict.fromkeys(ours + theirs)) for ours in first for theirs in second]


def worded(cases: Cases) -> str:
    cases = list(dict.fromkeys(cases))
    if sum(map(len, cases)) > MAX_CLAUSES:
        raise Unsayable
    phrases = _merged([case[0] for case in cases if len(case) == 1])
    phrases += [_all_of(case) for case in cases if len(case) > 1]
    # After a value, a bare "or" would seem to offer another value.
    is_plain = len(phrases) == 2 and phrases[0][-1].isalpha()
    is_plain = is_plain and not re.search(" or | and ", "".join(phrases))
    return (" or " if is_plain else ", or if ").join(phrases)


def _merged(clauses: Sequence[Clause]) -> list[str]:
    """Says a subject or a predicate once: "`a` or `b` is `null` or empty"."""
    predicates: dict[str, list[str]] = {}
    for subject, predicate in clauses:
        predicates.setdefault(subject, []).append(predicate)
    phrases = []
    for said, subjects in groupby(predicates, predicates.__getitem__):
        *others, last = subjects
        named = f"{', '.join(others)} or {last}" if others else last
        phrases.append(f"{named} is {_joined(said, 'or')}")
    return phrases


def _all_of(clauses: Sequence[Clause]) -> str:
    return " and ".join(
        f"{subject} is " + _joined([clause.predicate for clause in run], "and")
        for subject, run in groupby(clauses, lambda clause: clause.subject)
    )


def _joined(predicates: Sequence[str], conjunction: str) -> str:
    """Repeats "is" wherever a "not", an "or" or a "than" could reach into the next predicate."""
    repeats = any(
        first.startswith("not ")
        or (conjunction == "and" and " or " in first + second)
        or (_ENDS_IN_AN_OBJECT.search(first) and _VALUE.match(second))
        for first, second in pairwise(predicates)
    )
    return f" {conjunction} {'is ' * repeats}".join(predicates)


def _measured_by(count: Value) -> Value | None:
    """That whose elements or characters it counts."""
    match count:
        case Field(array, "length") if array.type.endswith("[]"):
            return array
        case Call(receiver, "length" | "size", ()) if _has_size(receiver):
            return receiver
    return None


def _has_size(value: Value) -> bool:
    return value.type == "String" or value.type in TEXTS or bool(collection_kind(value.type))


def _quotable(code: str) -> str:
    if not _QUOTABLE.fullmatch(code):
        raise Unsayable
    return code
