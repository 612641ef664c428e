"""Gathers the candidates for each line of a member's comment. It needs no model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from hierarchynet.analysis.findings import ResultKind
from hierarchynet.analysis.prover import findings_of
from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.members import Member
from hierarchynet.writing.composer.clauses import MAX_WORDS, Candidate, Clause, line
from hierarchynet.writing.composer.effects import Weigh
from hierarchynet.writing.composer.endings import endings
from hierarchynet.writing.composer.english import length, participle
from hierarchynet.writing.composer.exceptions import exception_lines
from hierarchynet.writing.composer.headings import (
    bare_heading,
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
_GIVEN = re.compile(r"the given (\w+)")


def candidates(
    member: Member, tags: Sequence[Tag] | None = None
) -> dict[Tag | None, list[Candidate]]:
    """At least one for the summary, which is under None, and for each tag."""
    composer = Composer(member)
    return {part: composer.lines(part) for part in (None, *(member.tags if tags is None else tags))}


class Composer:
    """`weigh` helps to pick a long method's actions."""

    def __init__(self, member: Member, weigh: Weigh | None = None) -> None:
        self.method, self._weigh = Method(member, findings_of(member)), weigh

    def lines(self, part: Tag | None) -> list[Candidate]:
        if part is None and (certain := certain_summary(self.method)):
            return [certain]
        quotes = part is not None and part.kind != "param"
        voices = [Voice(self.method, is_brief, quotes) for is_brief in (False, True)]
        found = _readable(each for voice in voices for each in self._lines(voice, part))
        return found or [self._last_resort(part)]

    def continued(self, sentence: str) -> list[Candidate]:
        """The network's summary, as it is and with each ending that is proved."""
        guess = line(sentence, source="network")
        return [guess, *_readable(with_endings(Voice(self.method), guess))[1:]]

    def _lines(self, voice: Voice, part: Tag | None) -> Iterator[Candidate]:
        if part is None:
            yield from summaries(voice, self._weigh)
            yield from with_endings(voice, self._last_resort(None))
        elif part.kind == "param":
            yield from parameter_lines(voice, part.name)
        elif part.kind == "throws":
            yield from exception_lines(voice, part.name)
        else:
            yield from _result_lines(voice)

    def _last_resort(self, part: Tag | None) -> Candidate:
        voice = Voice(self.method)
        if part is None:
            return line(bare_heading(voice), source="last resort")
        if part.kind == "return":
            return line(typed_result(voice), source="last resort")
        return line(
            "if an error occurs" if part.kind == "throws" else f"the value of `{part.name}`",
            source="last resort",
        )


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
    named, source = named_result(voice.afresh()), "name"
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
            for e in endings(voice, True)
            if e.text.startswith(", returning")
        )
    specials = [each for each in endings(voice, True) if each.text.startswith(", or")]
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
    return replace(candidate, clauses=tuple(clauses))
