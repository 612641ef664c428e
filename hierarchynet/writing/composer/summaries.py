"""Candidates for a summary."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from hierarchynet.analysis import values as v
from hierarchynet.analysis.thrown import simple_name, thrown_type
from hierarchynet.syntax.simple_bodies import is_empty, only_statement
from hierarchynet.writing.composer.clauses import Candidate, attempt, line
from hierarchynet.writing.composer.delegation import (
    delegation,
    overload_defaults,
    passing_on,
    stored_arguments,
)
from hierarchynet.writing.composer.effects import (
    Weigh,
    effects_of,
)
from hierarchynet.writing.composer.endings import endings
from hierarchynet.writing.composer.headings import bare_heading, has_a_direction, heading
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.stories import by_the_effects, by_the_result
from hierarchynet.writing.composer.voice import Method, Voice

_COVERAGE_OF_AN_ENDING = 0.7
_CONSTANT_RESULTS = [v.NULL], [v.TRUE], [v.FALSE]


def certain_summary(method: Method) -> Candidate | None:
    """For a body that belies any name: it only throws, does nothing, or gives a constant."""
    member, findings = method.member, method.findings
    statement = only_statement(member)
    if is_empty(member):
        behaviour = "does nothing"
    elif statement and statement.type == "throw_statement":
        thrown = simple_name(thrown_type(statement))
        behaviour = f"always throws {f'`{thrown}`' if thrown.isidentifier() else 'an exception'}"
    elif statement and [each.value for each in findings.returns] in _CONSTANT_RESULTS:
        behaviour = f"always returns {noun(Voice(method), findings.returns[0].value)}"
    else:
        return None
    body = member.body[0]
    return line("this implementation " * findings.is_overridable + behaviour, [body.byte_range])


def summaries(voice: Voice, weigh: Weigh | None) -> Iterator[Candidate]:
    member = voice.method.member
    head = heading(voice.afresh())
    named = (
        line(head, source="name")
        if head
        else line(bare_heading(voice.afresh()), source="last resort")
    )
    yield from with_endings(voice, named)
    if not head and (passed_on := attempt(passing_on, voice.afresh())):
        yield passed_on
    if member.is_constructor:
        return
    effects = effects_of(voice.method)
    from_the_body = chain(
        by_the_result(voice, head, effects), by_the_effects(voice, head, effects, weigh)
    )
    for each in from_the_body:
        if each.source != "body":
            yield each
        elif each.text.startswith("calls ") and " if " not in each.text:
            yield from () if head else [replace(each, source="last resort")]
        elif not (head and has_a_direction(member)):
            yield each


def with_endings(voice: Voice, sentence: Candidate) -> Iterator[Candidate]:
    """The sentence as it is, and with each ending that is proved."""
    yield sentence
    sentence = replace(sentence, coverage=_COVERAGE_OF_AN_ENDING)
    rules = [overload_defaults]
    rules += [stored_arguments] if sentence.source == "name" else []
    rules += [] if sentence.source == "last resort" else [delegation]
    for rule in rules:
        if ending := attempt(rule, voice.afresh()):
            yield sentence.ending_in(ending)
    if not voice.method.member.is_constructor:
        is_result = sentence.text.startswith(("returns", "gets", "get ", "return "))
        yield from map(sentence.ending_in, endings(voice, is_result))
