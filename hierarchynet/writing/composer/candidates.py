"""Gathers the candidates for each line of a member's comment. It needs no model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.analysis.findings import Findings, ResultKind, Returns
from hierarchynet.analysis.logic import conjuncts, negate
from hierarchynet.analysis.prover import findings_of
from hierarchynet.analysis.values import NULL, Call, Comparison
from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.syntax.members import Member
from hierarchynet.writing.composer.clauses import MAX_WORDS, Candidate, Clause, line
from hierarchynet.writing.composer.effects import Weigh, is_long
from hierarchynet.writing.composer.endings import endings
from hierarchynet.writing.composer.english import length, participle
from hierarchynet.writing.composer.exceptions import exception_lines
from hierarchynet.writing.composer.headings import (
    may_register,
    named_result,
    own_deed,
    typed_result,
)
from hierarchynet.writing.composer.names import type_noun
from hierarchynet.writing.composer.parameters import parameter_lines
from hierarchynet.writing.composer.results import results
from hierarchynet.writing.composer.summaries import certain_summary, summaries, with_endings
from hierarchynet.writing.composer.voice import Method, Voice

_STUTTER = re.compile(r"\b(\w+(?: \w+)?) \1\b|\b(?:an?|the) (?:an?|the|this)\b", re.IGNORECASE)
# For names so long or so odd that no other line is readable.
_LAST_WORDS = {
    "summary": "runs `{}`",
    "param": "the value of `{}`",
    "return": "the result of `{}`",
    "throws": "if an error occurs",
}
_ONLY_OBJECT = re.compile(r"\w+(?: up| down)? (?:the given|the|this) (\w+(?: \w+){0,2})(?:,|$)")
_PRONOUNS = {"is": "it", "are": "they"}
_GIVEN = re.compile(r"the given (\w+)")


def candidates(member: Member, tags: Sequence[Tag] | None = None) -> dict[Part, list[Candidate]]:
    """At least one for the summary, and for each tag."""
    composer = Composer(member)
    parts: list[Part] = [SUMMARY, *(complete_tags(member) if tags is None else tags)]
    return {part: composer.lines(part) for part in parts}


class Composer:
    def __init__(self, member: Member) -> None:
        self._method = Method(member, _without_checked_nulls(findings_of(member)))
        self._certain = certain_summary(self._method)
        self._made: dict[Part, list[Candidate]] = {}

    @property
    def is_certain(self) -> bool:
        """Whether the summary is never left to the network, which would guess at its meaning."""
        return self._certain is not None or may_register(self._method.member)

    def lines(self, part: Part, weigh: Weigh | None = None) -> list[Candidate]:
        """`weigh` helps to pick a long method's actions."""
        if weigh and is_long(self._method):
            return self._compose(part, weigh)
        if part not in self._made:
            self._made[part] = self._compose(part, None)
        return self._made[part]

    def continued(self, sentence: str) -> list[Candidate]:
        """The network's summary, as it is and with each ending that is proved."""
        guess = line(sentence, source="network")
        return [guess, *_readable(with_endings(Voice(self._method), guess))[1:]]

    def _compose(self, part: Part, weigh: Weigh | None) -> list[Candidate]:
        if part == SUMMARY and self._certain:
            return [self._certain]
        quotes = part.kind in ("return", "throws")
        voices = [Voice(self._method, is_brief, quotes) for is_brief in (False, True)]
        found = _readable(each for voice in voices for each in _lines(voice, part, weigh))
        return found or [
            line(
                _LAST_WORDS[part.kind].format(part.name or self._method.member.name),
                source="last resort",
            )
        ]


def _without_checked_nulls(findings: Findings) -> Findings:
    """Leaves out a helper's `null` where the body has checked a call's result for it."""

    def is_checked(returns: Returns) -> bool:
        tests = map(negate, conjuncts(returns.given))
        checked = (
            each.left for each in tests if isinstance(each, Comparison) and each.right == NULL
        )
        is_a_helpers = returns.value == NULL and returns.value.span == (0, 0)
        return is_a_helpers and any(isinstance(each, Call) for each in checked)

    return replace(findings, returns=tuple(filterfalse(is_checked, findings.returns)))


def _lines(voice: Voice, part: Part, weigh: Weigh | None) -> Iterator[Candidate]:
    if part.kind == "summary":
        yield from summaries(voice, weigh)
    elif part.kind == "param":
        yield from parameter_lines(voice, part.name)
    elif part.kind == "throws":
        yield from exception_lines(voice, part.name)
    else:
        yield from _result_lines(voice)


def _result_lines(voice: Voice) -> Iterator[Candidate]:
    method = voice.method
    findings = method.findings
    if (certain := certain_summary(method)) and findings.returns:
        said = next(results(voice), None) or line(
            certain.text.split()[-1], findings.returns[0].spans
        )
        yield (
            said.ending_in(Clause(", in this implementation")) if findings.is_overridable else said
        )
        return
    yield from results(voice)
    named = named_result(voice.afresh())
    if named is None and (deed := own_deed(voice.afresh())):
        kind = type_noun(method.member.return_type)
        if kind and deed.verb in (
            "build",
            "create",
            "decode",
            "encode",
            "generate",
            "load",
            "parse",
        ):
            named = f"the {participle(deed.verb)} {kind}"
    base = line(named, source="name") if named else line(typed_result(voice), source="last resort")
    if method.returns_boolean and not named:
        yield from (
            Candidate((e._replace(text=e.text.removeprefix(", returning ")),), coverage=0.5)
            for e in endings(voice, False)
            if e.text.startswith(", returning")
        )
    specials = [each for each in endings(voice, True) if each.text.startswith(", or")]
    specials = specials if named or not method.returns_boolean else []
    yield from map(base.ending_in, specials)
    nulls = [
        span for each in findings.returns if each.kind is ResultKind.NULL for span in each.spans
    ]
    nulls += [each.span for each in findings.nullness if each.is_nullable and not each.parameter]
    yield base.ending_in(Clause(", or `null`", tuple(nulls))) if nulls else base


def _readable(lines: Iterable[Candidate]) -> list[Candidate]:
    distinct: dict[str, Candidate] = {}
    for each in map(_given_once, lines):
        if length(each.text) <= MAX_WORDS and not _STUTTER.search(each.text):
            distinct.setdefault(each.text, each)
    return list(distinct.values())


def _given_once(candidate: Candidate) -> Candidate:
    """Calls an argument "the given key" once, and then "the key", unless that is a field."""
    text, seen = candidate.text, set[str]()

    def shortened(mention: re.Match[str]) -> str:
        is_again = mention[1] in seen and f"the {mention[1]}" not in text
        seen.add(mention[1])
        return f"the {mention[1]}" if is_again else mention[0]

    clauses = (each._replace(text=_GIVEN.sub(shortened, each.text)) for each in candidate.clauses)
    first, *others = clauses
    # Gives "closes the given socket, unless it is `null`".
    if named := _ONLY_OBJECT.match(first.text):
        again = rf", (if|unless) (?:the given|the|this) {named[1]} (?=(is|are) )"
        lacking = f"if there is no {named[1]}"
        others = [
            each._replace(text=each.text.removesuffix(lacking) + "if there is none")
            if each.text.endswith(lacking)
            else each
            for each in others
        ]
        first, *others = (
            each._replace(text=re.sub(again, lambda m: f", {m[1]} {_PRONOUNS[m[2]]} ", each.text))
            for each in (first, *others)
        )
    return replace(candidate, clauses=(first, *others))
