"""Finds where the code contradicts a `@throws`."""

import re
from collections.abc import Iterator, Sequence

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Outcome, Throws
from hierarchynet.analysis.java_types import INTEGERS
from hierarchynet.claims.body import Body, Role, Use, callee_of
from hierarchynet.claims.conditions import MIRRORED
from hierarchynet.claims.hierarchy import NULL_POINTER, can_name, may_be_a
from hierarchynet.claims.model import Case, Contradiction, Rewrite, Test, ThrowsIf, Words
from hierarchynet.claims.samples import Sample, edge_of, negated, samples_of
from hierarchynet.claims.subjects import Subjects, spelling_of
from hierarchynet.claims.unthrown import unthrown
from hierarchynet.claims.wording import condition_words, guards_on
from hierarchynet.syntax.parsing import text_of, unqualified

_GUARDED_THROW = re.compile(r"if ?\((?P<test>[^;{&]{1,300})\)[\s{]*throw new (?P<exception>\w+)")


class ThrowsCheck:
    def __init__(self, body: Body, subjects: Subjects, claims: Sequence[ThrowsIf]) -> None:
        self._body, self._subjects, self._claims = body, subjects, claims

    def contradictions(self, claim: ThrowsIf) -> Iterator[Contradiction]:
        found = [each for case in claim.condition.cases if (each := self._of_case(claim, case))]
        yield from found[:1] or unthrown(self._body, claim, self._claims)

    def _of_case(self, claim: ThrowsIf, case: Case) -> Contradiction | None:
        for test in case.tests:
            if self._is_settled(claim, test):
                continue
            kind = self._subjects.types.get(test.left, "")
            for sample in samples_of(test, kind):
                if instead := self._instead(claim, case, sample):
                    message, proof, thrown = instead
                    rewrite = self._renamed(claim, thrown) or self._reworded(claim, case)
                    return Contradiction(
                        case.words.range,
                        f"The comment promises {claim.exception} if {sample}, but {message}.",
                        proof,
                        f"Here {message}.",
                        rewrite,
                    )
            if (edge := edge_of(negated(test), kind)) and (guard := self._also(claim, edge)):
                return Contradiction(
                    case.words.range,
                    f"The comment says “{case.words.text}”, but {claim.exception} is also thrown "
                    f"if {edge}.",
                    guard.when.span if guard.when.span[1] else guard.spans[0],
                    "This is the bound that the code checks.",
                    self._reworded(claim, case),
                )
        return None

    def _is_settled(self, claim: ThrowsIf, test: Test) -> bool:
        """Whether a glance shows that the findings would give no report."""
        name = min(self._subjects.named_in(test.left), default="")
        first = next(self._body.uses(name), None)
        if first is None:
            return True
        if test.right != "null" and self._is_implicit(claim, first):
            return True
        if test.right != "null":
            if self._has_guard(claim, test):
                return True
            is_guarded = first.role is Role.STORED or self._body.may_refuse
            is_tested = any(use.role is not Role.OTHER for use in self._body.uses(name))
            return not (is_guarded and is_tested)
        if claim.exception == NULL_POINTER and first.role is not Role.TESTED:
            is_required = callee_of(first.node).endswith("requireNonNull")
            return is_required or first.role in (Role.DEREFERENCED, Role.OTHER)
        return self._has_guard(claim, test, first.node.start_byte - self._body.node.start_byte)

    def _is_implicit(self, claim: ThrowsIf, first: Use) -> bool:
        """Whether an index is passed on at once. Where a callee checks it, so may an array."""
        return "OutOfBounds" in claim.exception and first.role in (Role.CHECKED, Role.OTHER)

    def _has_guard(self, claim: ThrowsIf, test: Test, start: int | None = None) -> bool:
        """Whether the body throws it under the very same test, which lies at `start` if given."""
        text = self._body.text.decode("latin-1")
        right = test.right if isinstance(test.right, str) else f"{test.right:g}"
        wanted = {
            f"{test.left}{test.relation}{right}",
            f"{right}{MIRRORED[test.relation]}{test.left}",
        }
        if isinstance(test.right, float | int) and test.relation in ("<", "<="):  # of integers
            other = f"<={test.right - 1:g}" if test.relation == "<" else f"<{test.right + 1:g}"
            wanted |= (
                {test.left + other} if self._subjects.types.get(test.left) in INTEGERS else set()
            )
        for guard in _GUARDED_THROW.finditer(text):
            is_there = start is None or guard.start() <= start < guard.end()
            if is_there and guard["exception"] == claim.exception:
                cases = (each.strip("()") for each in spelling_of(guard["test"]).split("||"))
                if wanted.intersection(
                    re.sub(r"(?<=\d)(?:\.0+)?[LlFfDd]?$", "", each) for each in cases
                ):
                    return True
        return False

    def _instead(
        self, claim: ThrowsIf, case: Case, sample: Sample
    ) -> tuple[str, v.Span, str] | None:
        """What happens to such calls if it is surely not this exception, where, and its name."""
        body, findings = self._body, self._body.findings
        names = self._subjects.named_in(f"{sample.term} {sample.base}")
        others = [each for each in findings.throws if sample.leads_to(each)]
        before = others[0].spans[0][1] if others else body.node.end_byte
        for each in filter(sample.may_reach, findings.throws):
            tested = {part.name for part in v.walk(each.when) if isinstance(part, v.Parameter)}
            is_rival = names & tested or not (others or tested) or not v.is_known(each.when)
            is_in_time = each.spans[0][0] < before
            if is_rival and is_in_time and may_be_a(body, each.exception, claim.exception):
                return None
        if others:
            thrown = unqualified(others[0].exception)
            if self._is_promised(thrown, sample) or not self._is_first(names, others[0], sample):
                return None
            return f"the code throws {thrown}", others[0].spans[0], thrown
        if case.is_sweeping:
            return None
        for returns in filter(sample.leads_to, findings.returns):
            is_fixed = isinstance(returns.value, v.Constant | v.NamedConstant)
            if (is_fixed or len(returns.spans) == 1) and self._is_first(names, returns, sample):
                return "the code returns normally", returns.spans[0], ""
        if sample.value is None and (node := body.first_dereference(sample.term)):
            is_ours = may_be_a(body, NULL_POINTER, claim.exception)
            message = f"the code throws {NULL_POINTER}"
            return None if is_ours else (message, node.byte_range, NULL_POINTER)
        if sample.value is None and (node := body.replacement_of_null(sample.term)):
            return "the code puts another value in its place", node.byte_range, ""
        return self._let_through(names, sample)

    def _let_through(self, names: set[str], sample: Sample) -> tuple[str, v.Span, str] | None:
        """The value is only tested and stored, so nothing out of sight can refuse it."""
        uses = [use for name in sorted(names) for use in self._body.uses(name)]
        harmless = {Role.TESTED, Role.STORED, Role.REPORTED}
        stores = [use.node for use in uses if use.role is Role.STORED]
        if not stores or sample.base or sample.term not in names:
            return None
        if not all(use.role in harmless for use in uses) or self._body.member.first_node.has_error:
            return None
        calls = (call for call in self._body.calls() if text_of(call) != "requireNonNull")
        if any(call.start_byte > stores[0].start_byte for call in calls):
            return None
        if b"throw" in self._body.text and not self._body.findings.throws:
            return None
        return "the code accepts that value", (stores[0].parent or stores[0]).byte_range, ""

    def _is_first(self, names: set[str], outcome: Outcome, sample: Sample) -> bool:
        """Whether nothing that is out of sight gets the value before the outcome."""
        start, end = outcome.spans[0]
        is_thrown = isinstance(outcome, Throws)
        followed = [each.spans[0] for each in self._body.findings.throws if each.through]
        return all(
            use.role in (Role.TESTED, Role.REPORTED)
            or (sample.term.startswith("#") and use.is_measured)
            or any(a <= use.node.start_byte < b for a, b in followed if is_thrown)
            for name in names
            for use in self._body.uses(name)
            if use.node.start_byte < (start if is_thrown else end)
        )

    def _also(self, claim: ThrowsIf, edge: Sample) -> Throws | None:
        """The guard that refuses the first value which the comment's bound lets pass."""
        alike = [each for each in self._claims if each.exception == claim.exception]
        if not all(each.condition.is_whole for each in alike):
            return None
        if self._is_promised(claim.exception, edge):
            return None
        inside = [edge._replace(value=(edge.value or 0) + step) for step in (-1, 1)]
        for each in filter(edge.leads_to, self._body.findings.throws):
            is_a_bound = any(other.leads_to(each) for other in inside)  # and no rule of its own
            if is_a_bound and unqualified(each.exception) == claim.exception:
                return each
        return None

    def _is_promised(self, exception: str, sample: Sample) -> bool:
        cases = (c for e in self._claims if e.exception == exception for c in e.condition.cases)
        return any(sample.passes(test) for case in cases for test in case.tests)

    def _renamed(self, claim: ThrowsIf, thrown: str) -> Rewrite | None:
        """Only if the whole tag is true of the other exception, and the file can name that."""
        if not (thrown and can_name(self._body, thrown) and claim.condition.is_whole):
            return None
        for case in claim.condition.cases:
            for test in case.tests:
                for sample in samples_of(test, self._subjects.types.get(test.left, "")):
                    if (self._instead(claim, case, sample) or ("",))[-1] != thrown:
                        return None
        return Rewrite(claim.name, thrown)

    def _reworded(self, claim: ThrowsIf, case: Case) -> Rewrite | None:
        """Says what the guards on the case's parameters are, or takes the case away."""
        if case.is_partial:
            return None
        names = {name for test in case.tests for name in self._subjects.named_in(test.left)}
        others = (t for c in claim.condition.cases if c is not case for t in c.tests)
        if any(names & self._subjects.named_in(test.left) for test in others):
            return None
        throws = self._body.findings.throws
        guards = guards_on(
            names, [e for e in throws if unqualified(e.exception) == claim.exception]
        )
        if guards != v.FALSE:
            # An unread part may already tell of these guards.
            words = claim.condition.is_whole and condition_words(self._body, guards)
            return Rewrite(case.words.range, words) if words else None
        if len(case.tests) > 1:  # the others may be true, through a callee
            return None
        if claim.condition.is_whole and len(claim.condition.cases) == 1:
            return Rewrite(claim.tag, "")
        return _without(case.words)


def _without(words: Words) -> Rewrite | None:
    """Removes an alternative with the "or" beside it."""
    text = words.passage.text
    if after := re.match(r",? or (?:if )?(?=\S)", text[words.end :]):
        following = words.end + after.end()
        return Rewrite((words.range[0], words.passage.range_of(following, following + 1)[0]), "")
    if before := re.search(r"(?<=\S),? or (?:if )?$", text[: words.start]):
        preceding = words.passage.range_of(before.start() - 1, before.start())
        return Rewrite((preceding[1], words.range[1]), "")
    return None
