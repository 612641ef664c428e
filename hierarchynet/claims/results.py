"""Finds where the code contradicts what a comment says of the result."""

import re
from collections.abc import Iterator

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import ResultKind, Returns
from hierarchynet.analysis.java_types import PRIMITIVES
from hierarchynet.analysis.logic import is_never_null
from hierarchynet.claims.body import Body, Role
from hierarchynet.claims.model import Contradiction, NeverNull, ReturnsIf, Rewrite, Test
from hierarchynet.claims.reading import Comment
from hierarchynet.claims.samples import Sample, literal_number, samples_of
from hierarchynet.claims.wording import cause_words, result_words
from hierarchynet.syntax.overriding import is_overridable
from hierarchynet.syntax.parsing import text_of, unqualified

RETURNS_NULL = re.compile(rb"return\s+null\s*;|[?:]\s*null\b")
_SPELLINGS = {"null": rb"null", "empty": rb'(?i)empty|""|\[0\]', "0": rb"\b0"}
_RIVAL = re.compile(rb'(?i)throw |empty|return (?:null|-?\d+|"");|\[0\]|requireNonNull')
_RETURNS_A_CALL = re.compile(
    rb"return (?:\([\w.<>]+\) ?)?(?!Optional|Collections|\w*List\.)[\w.]+\((?!.*\?)"
)
_NEVER_ENDS = re.compile(r"(?i)[\w.]*(?:throw|fail|error|handle|report|abort|exit|unreach)")
_DEMANDS_VALUE = re.compile(r"(?i)(?:not|never|non)[- ](?:be )?null")


def null_results(body: Body, comment: Comment) -> Iterator[Returns]:
    """Those that a caller who keeps to the comment can get."""
    if not RETURNS_NULL.search(body.text):
        return
    names = comment.subjects.types
    barred = [Sample(n, None) for n in names if _DEMANDS_VALUE.search(comment.description_of(n))]
    for returns in body.findings.returns:
        is_stub = returns.when == v.TRUE and body.findings.is_overridable
        is_null = returns.kind is ResultKind.NULL and not is_stub
        is_barred = any(each.leads_to(returns) for each in barred)
        if is_null and not is_barred and not _is_formality(body, returns):
            yield returns


def returned_null(body: Body, comment: Comment, claim: NeverNull) -> Iterator[Contradiction]:
    for returns in null_results(body, comment):
        cause, text = cause_words(body, returns), claim.words.text
        when = f" if {cause}" if cause else ""
        if "return" in text.lower():
            said = f"may return `null`{when}"
        elif claim.words.passage.text[claim.words.end :][:1] == " " and text == "non-null":
            said = "possibly `null`"
        else:
            said = f"or `null`{when}" if cause and text[0].islower() else f"may be `null`{when}"
        yield Contradiction(
            claim.words.range,
            f"The comment says “{text}”, but the code returns null{when}.",
            returns.spans[0],
            "Here null is returned.",
            Rewrite(claim.words.range, said[0].upper() + said[1:] if text[0].isupper() else said),
        )
        return


def other_result(body: Body, comment: Comment, claim: ReturnsIf) -> Iterator[Contradiction]:
    if body.member.returns_nothing:
        return
    yield from list(_in_its_cases(body, comment, claim))[:1] or _never_returned(body, claim)


def _in_its_cases(body: Body, comment: Comment, claim: ReturnsIf) -> Iterator[Contradiction]:
    tests = (test for case in claim.condition.cases if not case.is_sweeping for test in case.tests)
    for test in tests:
        name = min(comment.subjects.named_in(test.left), default="")
        first = next(body.uses(name), None)
        if first is None or first.role is Role.OTHER or _has_guard(body, claim, test):
            continue
        for sample in samples_of(test, comment.subjects.types.get(test.left, "")):
            promise = f"The comment promises {claim.value_words.text} if {sample}, but the code"
            if sample.value is None and (node := body.first_dereference(name)):
                message = f"{promise} throws NullPointerException."
                yield Contradiction(_range(claim), message, node.byte_range, "Here it fails.")
                continue
            findings = body.findings
            thrown = list(filter(sample.leads_to, findings.throws))
            end = thrown[0].spans[0][0] if thrown else body.node.end_byte
            reached = (e for e in findings.returns if e.spans[0][0] < end and sample.may_reach(e))
            if any(_may_be(each, claim.value) for each in reached):
                continue
            for throws in thrown:
                message = f"{promise} throws {unqualified(throws.exception)}."
                rewrite = _removal(claim) if len(claim.condition.cases[0].tests) == 1 else None
                rewrite = rewrite if len(claim.condition.cases) == 1 else None
                yield Contradiction(
                    _range(claim), message, throws.spans[0], "Here it throws.", rewrite
                )
            for returns in filter(sample.leads_to, findings.returns):
                words = result_words(body, returns)
                is_all = claim.condition.is_whole and [
                    len(c.tests) for c in claim.condition.cases
                ] == [1]
                yield Contradiction(
                    _range(claim),
                    f"{promise} returns {words or 'something else'}.",
                    returns.spans[0],
                    "This is what it returns.",
                    Rewrite(claim.value_words.range, words) if words and is_all else None,
                )


def _has_guard(body: Body, claim: ReturnsIf, test: Test) -> bool:
    """Whether the body opens by returning that value for that very null."""
    guard = rf"\{{\s*if ?\((?:[^;{{&]*\|\| )?{re.escape(test.left)} == null(?: \|\|[^;{{&]*)?\)"
    opening = re.match(rf"{guard}[\s{{]*return {claim.value};", text_of(body.node))
    return test.right == "null" and bool(opening)


def _never_returned(body: Body, claim: ReturnsIf) -> Iterator[Contradiction]:
    """A body with one outcome may be a default, whose comment speaks for its overrides too."""
    spelling = _SPELLINGS.get(claim.value, claim.value.encode())
    if claim.value in ("true", "false") or not _RIVAL.search(body.text):
        return
    if re.search(rb"(?:return|[?:]) (?:%b)" % spelling.removeprefix(b"(?i)"), body.text, re.I):
        return
    is_stub = is_overridable(body.member) and not re.search(rb"\bif\b|\?", body.text)
    if is_stub or b"return" not in body.text:
        return
    is_primitive = body.member.return_type in PRIMITIVES
    if is_primitive == (claim.value in ("null", "empty")):
        return
    if _RETURNS_A_CALL.search(body.text) and b'return "";' not in body.text:
        return
    findings = body.findings
    if not findings.returns or any(_may_be(each, claim.value) for each in findings.returns):
        return
    rivals = [e for e in findings.returns if e.when != v.TRUE and _spelled(e) is not None]
    if findings.is_overridable and not rivals:
        return
    words = result_words(body, rivals[0]) if len(rivals) == 1 else None
    yield Contradiction(
        _range(claim),
        f"The comment says that the result can be {claim.value_words.text}, but it never is.",
        (rivals or list(findings.returns))[0].spans[0],
        "This is what it returns.",
        Rewrite(claim.value_words.range, words) if words else _removal(claim),
    )


def _spelled(returns: Returns) -> str | None:
    """The result as a claim would have it, if it is a special one."""
    if returns.kind is ResultKind.EMPTY:
        return "empty"
    value = returns.value
    literal = value.literal if isinstance(value, v.NamedConstant) else value
    if not isinstance(literal, v.Constant):
        return None
    if (number := literal_number(literal.text)) is not None:
        return f"{number:g}"
    return literal.text if literal in (v.NULL, v.TRUE, v.FALSE) else None


def _may_be(returns: Returns, value: str) -> bool:
    if (spelled := _spelled(returns)) is not None:
        return spelled == value
    if value == "null":
        return not (is_never_null(returns.value) or returns.source)
    if isinstance(returns.value, v.Counter) and value.startswith("-"):
        return returns.value.loop.first not in (None, v.Constant("0"))
    return True


def _is_formality(body: Body, returns: Returns) -> bool:
    """A `return null` that is there for the compiler, after a call that never ends normally,
    or a switch or a guarded search that may well cover all values."""
    for span in returns.spans:
        node = body.node.descendant_for_byte_range(*span)
        before = node and node.prev_named_sibling
        while before and before.is_extra:
            before = before.prev_named_sibling
        is_after_call = before and before.type == "expression_statement"
        is_last_resort = before and (
            before.type == "switch_expression"
            or text_of(before) == "default"
            or (before.type.endswith("for_statement") and returns.given != v.TRUE)
        )
        if not (is_last_resort or (is_after_call and _NEVER_ENDS.match(text_of(before)))):
            return False
    return True


def _range(claim: ReturnsIf) -> tuple[int, int]:
    return claim.words._replace(start=claim.value_words.start).range


def _removal(claim: ReturnsIf) -> Rewrite | None:
    """Only of a clause that was appended to the sentence."""
    words = claim.words
    if not words.start or not words.text.startswith((",", ";", " or")):
        return None
    return Rewrite((words.passage.range_of(words.start - 1, words.start)[1], words.range[1]), "")
