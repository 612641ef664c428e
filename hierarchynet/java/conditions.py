"""Puts a Java condition into words, with its code in backticks."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.java.parsing import text_of
from hierarchynet.java.statements import run_now, statements_of

MAX_CLAUSES = 5
_MAX_BYTES = 400  # of a condition, which also bounds its nesting
_INTRICATE = {
    f"{kind}_expression"
    for kind in "assignment update lambda switch ternary object_creation".split()
}
# Short, on one line, and with no comment or escape.
_QUOTABLE = re.compile(r"(?!.*(?:/[*/]|  ))[\w$.,()\[\]<>=!&|^~+\-*/%'\" ]{1,40}")
_CONSTANT = re.compile(r"(?:[\w.]+\.)?[A-Z][A-Z\d_]*|-?[\d'\"].*|null|true|false")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_ZERO = re.compile(r"0(?:\.0*)?[LlFfDd]?")
_SIZE = re.compile(r"([\w$.]+)\.(?:length|length\(\)|size\(\))")
_QUALITY = re.compile(r"([\w$.]+)\.is(Empty|Blank)\(\)")
_BINARY_CALL = re.compile(r"([a-z][\w$.]*)\.(equals|contains)\(([\w$.]+)\)")
# A negated bound is also true of NaN, and a pattern names a variable that no reader sees.
_INEXACT = re.compile(r"!\s*\(.*[<>]|\binstanceof\s+[\w.]+\s+\w", re.DOTALL)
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
    "!=": "different from",
}


class Unsayable(Exception):
    """No short wording is certainly true."""


class Clause(NamedTuple):
    """Reads `subject is predicate`."""

    subject: str
    predicate: str


Cases = list[tuple[Clause, ...]]  # it holds if all clauses of any one case do


def in_words(condition: Node) -> str | None:
    """Returns what follows "whether", such as "`a` is greater than `b`"; None if not plain."""
    if _INEXACT.search(text_of(condition)):
        return None
    try:
        return worded(cases_of(condition, True, lambda _: True)).replace(", or if ", ", or ")
    except Unsayable:
        return None


def cases_of(condition: Node, holds: bool, is_sayable: Callable[[Node], bool]) -> Cases:
    """When `condition` has the value `holds`. Each of its simple tests must be sayable."""
    if condition.has_error or condition.end_byte - condition.start_byte > _MAX_BYTES:
        raise Unsayable
    node = _unwrapped(condition)
    operator = text_of(node.child_by_field_name("operator"))
    if operator == "!":
        return cases_of(part_of(node, "operand"), not holds, is_sayable)
    if operator in ("&&", "||"):
        left, right = (cases_of(part_of(node, s), holds, is_sayable) for s in ("left", "right"))
        return both(left, right) if (operator == "&&") == holds else left + right
    if any(part.type in _INTRICATE for part in run_now(node)) or not is_sayable(node):
        raise Unsayable
    if operator in OPPOSITE:
        return [(_comparison(node, operator if holds else OPPOSITE[operator]),)]
    return [(_test(node, holds),)]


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
    is_plain = len(phrases) == 2 and not re.search(" or | and ", "".join(phrases))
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
        # "not a or b" could be read as "neither".
        joint = " or is " if any(each.startswith("not ") for each in said) else " or "
        *others, last = subjects
        named = f"{', '.join(others)} or {last}" if others else last
        phrases.append(f"{named} is {joint.join(said)}")
    return phrases


def _all_of(clauses: Sequence[Clause]) -> str:
    return " and ".join(
        f"{subject} is " + " and ".join(clause.predicate for clause in run)
        for subject, run in groupby(clauses, lambda clause: clause.subject)
    )


def _comparison(node: Node, operator: str) -> Clause:
    left, right = (quotable(part_of(node, side)) for side in ("left", "right"))
    if _CONSTANT.fullmatch(left) and not _CONSTANT.fullmatch(right):
        left, right, operator = right, left, MIRRORED.get(operator, operator)
    if _ZERO.fullmatch(right):
        if operator == "==" and (size := _SIZE.fullmatch(left)):
            return Clause(f"`{size[1]}`", "empty")
        if operator in _SIGNS:
            return Clause(f"`{left}`", _SIGNS[operator])
    value = right if _NUMBER.fullmatch(right) else f"`{right}`"
    if operator in ("==", "!=") and _CONSTANT.fullmatch(right):
        return Clause(f"`{left}`", value if operator == "==" else f"not {value}")
    return Clause(f"`{left}`", f"{_RELATIONS[operator]} {value}")


def _test(node: Node, holds: bool) -> Clause:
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
        return Clause(argument, f"{negation}in {receiver}")
    return Clause(f"`{code}`", "`true`" if holds else "`false`")


def quotable(node: Node) -> str:
    if not _QUOTABLE.fullmatch(code := text_of(_unwrapped(node))):
        raise Unsayable
    return code


def _unwrapped(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = statements_of(node)[0]
    return node
