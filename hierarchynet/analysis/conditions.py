"""Puts a Java condition into words, with its code in backticks."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.analysis.known_types import Kind, KnownTypes
from hierarchynet.analysis.steady_values import SteadyValues
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.statements import run_now, unwrapped

MAX_CLAUSES = 5
_MAX_BYTES = 400  # of a condition, which also bounds its nesting
_INTRICATE = {
    f"{kind}_expression"
    for kind in "assignment update lambda switch ternary object_creation".split()
}
# Short, on one line, and with no comment or escape.
_QUOTABLE = re.compile(r"(?!.*(?:/[*/]|  ))[\w$.,()\[\]<>=!&|^~+\-*/%'\" ]{1,40}")
_CONSTANT = re.compile(r"(?:[\w.]+\.)?[A-Z][A-Z\d_]*|-?\d[\w.]*|'.'|null|true|false")
_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")
_ZERO = re.compile(r"0(?:\.0*)?[LlFfDd]?")
_QUALITY = re.compile(r"(?!super\b)([a-z][\w$.]*)\.is(Empty|Blank)\(\)")
_BINARY_CALL = re.compile(r"(?!super\b)([a-z][\w$.]*)\.(equals|contains)\(([\w$.]+)\)")
_VALUE = re.compile(r"[`\d-]|NaN")
_ENDS_IN_AN_OBJECT = re.compile(r"[a-z] [`\d-]")  # as "less than 32" does
OPPOSITE = {"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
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


class Unsayable(Exception):
    """No short wording is certainly true."""


class Clause(NamedTuple):
    """Reads `subject is predicate`."""

    subject: str
    predicate: str


Cases = list[tuple[Clause, ...]]  # it holds if all clauses of any one case do


def in_words(condition: Node, member: Member) -> str | None:
    """Returns what follows "whether", such as "`a` is greater than `b`"; None if not plain."""
    try:
        cases = cases_of(condition, True, SteadyValues(member, [condition]))
        return worded(cases).replace(", or if ", ", or ")
    except Unsayable:
        return None


def cases_of(condition: Node, holds: bool, values: SteadyValues) -> Cases:
    """When `condition` has the value `holds`, in terms of the values at the call."""
    if condition.has_error or condition.end_byte - condition.start_byte > _MAX_BYTES:
        raise Unsayable
    node = unwrapped(condition)
    operator = text_of(node.child_by_field_name("operator"))
    if operator == "!":
        return cases_of(part_of(node, "operand"), not holds, values)
    if operator in ("&&", "||"):
        left, right = (cases_of(part_of(node, s), holds, values) for s in ("left", "right"))
        return both(left, right) if (operator == "&&") == holds else left + right
    if any(part.type in _INTRICATE for part in run_now(node)) or not values.is_as_at_the_call(node):
        raise Unsayable
    if operator in OPPOSITE:
        return [(clause,) for clause in _compared(node, operator, holds, values.types)]
    return [(_test(node, holds, values.types),)]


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


def part_of(node: Node, field: str) -> Node:
    if (part := node.child_by_field_name(field)) is None:
        raise Unsayable
    return part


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


def _compared(node: Node, operator: str, holds: bool, types: KnownTypes) -> list[Clause]:
    """The ways in which a comparison has the value `holds`. A bound also fails for NaN."""
    sides = [part_of(node, side) for side in ("left", "right")]
    left, right = map(quotable, sides)
    if left == right or "NaN" in left + right:  # NaN is not equal to itself
        return [_as_code(node, holds)]
    clauses = [_comparison(node, operator if holds else OPPOSITE[operator], types)]
    if not holds and operator in MIRRORED:
        for side in sides:
            if (kind := types.kind_of(side)) is Kind.FLOAT:
                clauses.append(Clause(f"`{quotable(side)}`", "NaN"))
            elif kind is not Kind.INTEGER and not _NUMBER.fullmatch(quotable(side)):
                return [_as_code(node, holds)]
    return clauses


def _comparison(node: Node, operator: str, types: KnownTypes) -> Clause:
    left, right = (quotable(part_of(node, side)) for side in ("left", "right"))
    if _CONSTANT.fullmatch(left) and not _CONSTANT.fullmatch(right):
        left, right, operator = right, left, MIRRORED.get(operator, operator)
    if _ZERO.fullmatch(right):
        if operator == "==" and (measured := types.measured_by(left)):
            return Clause(f"`{measured}`", "empty")
        if operator in _SIGNS:
            return Clause(f"`{left}`", _SIGNS[operator])
    value = right if _NUMBER.fullmatch(right) else f"`{right}`"
    if operator in ("==", "!=") and _CONSTANT.fullmatch(right):
        return Clause(f"`{left}`", value if operator == "==" else f"not {value}")
    return Clause(f"`{left}`", f"{_RELATIONS[operator]} {value}")


def _test(node: Node, holds: bool, types: KnownTypes) -> Clause:
    negation = "" if holds else "not "
    if node.type == "instanceof_expression":
        value, kind = (quotable(part_of(node, side)) for side in ("left", "right"))
        return Clause(f"`{value}`", f"{negation}an instance of `{kind}`")
    code = quotable(node)
    if node.type in ("true", "false"):
        raise Unsayable
    if quality := _QUALITY.fullmatch(code):
        return Clause(f"`{quality[1]}`", negation + quality[2].lower())
    if call := _BINARY_CALL.fullmatch(code):
        receiver, argument = f"`{call[1]}`", f"`{call[3]}`"
        if call[2] == "equals":
            return Clause(receiver, f"{negation}equal to {argument}")
        if types.of_parameter(call[1]) in (Kind.STRING, Kind.CONTAINER):
            return Clause(argument, f"{negation}in {receiver}")
    return _as_code(node, holds)


def _as_code(test: Node, holds: bool) -> Clause:
    return Clause(f"`{quotable(test)}`", "`true`" if holds else "`false`")


def quotable(node: Node) -> str:
    if not _QUOTABLE.fullmatch(code := text_of(unwrapped(node))):
        raise Unsayable
    return code
