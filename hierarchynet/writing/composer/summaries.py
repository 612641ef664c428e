"""Candidates for a summary."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Action, Invoke, ResultKind, Write
from hierarchynet.analysis.thrown import simple_name, thrown_type
from hierarchynet.syntax.simple_bodies import is_empty, only_statement
from hierarchynet.writing.composer.call_nouns import is_own, unwrapped
from hierarchynet.writing.composer.clauses import Candidate, Clause, Unsayable, attempt, line
from hierarchynet.writing.composer.deeds import call_deed, naming_deed
from hierarchynet.writing.composer.effects import (
    FINITE,
    GERUND,
    Weigh,
    effects_of,
    only_checks,
    selections,
    told,
)
from hierarchynet.writing.composer.endings import cause, endings, is_cached, is_special, proof_of
from hierarchynet.writing.composer.english import bare, indefinite, listed
from hierarchynet.writing.composer.headings import bare_heading, has_a_direction, heading
from hierarchynet.writing.composer.names import class_of, noun_of, type_noun, verb_of
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.results import results
from hierarchynet.writing.composer.voice import Method, Voice

_FAIR_SHARE = 0.5
_MOST_STORED = 4


def certain_summary(method: Method) -> Candidate | None:
    """For a body that belies any name: it only throws, does nothing, or gives a constant."""
    member, findings = method.member, method.findings
    statement = only_statement(member)
    if is_empty(member):
        behaviour = "does nothing"
    elif statement and statement.type == "throw_statement":
        thrown = simple_name(thrown_type(statement))
        behaviour = f"always throws {f'`{thrown}`' if thrown.isidentifier() else 'an exception'}"
    elif (
        statement
        and findings.returns[:1]
        and findings.returns[0].value in (v.NULL, v.TRUE, v.FALSE)
        and len(findings.returns) == 1
    ):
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
    if not head and (passed_on := attempt(_passing_on, voice.afresh())):
        yield passed_on
    if member.is_constructor:
        return
    effects = effects_of(voice.method)
    from_the_body = chain(
        _by_the_result(voice, head, effects), _by_the_rest(voice, head, effects, weigh)
    )
    for each in from_the_body:
        if each.source != "body":
            yield each
        elif each.text.startswith("calls ") and " if " not in each.text:
            yield from () if head else [replace(each, source="last resort")]
        elif not (head and has_a_direction(member)):
            yield each


def _by_the_rest(
    voice: Voice, head: str | None, effects: list[Action], weigh: Weigh | None
) -> Iterator[Candidate]:
    if len(effects) > _MOST_STORED and all(map(_stores_an_argument, effects)):
        yield line(f"stores the given values in {voice.method.this}", (e.span for e in effects))
        return
    yield from _by_the_actions(voice, head, effects, weigh)
    if only_checks(effects) and (checks := attempt(_checks, voice.afresh())):
        yield checks


def with_endings(voice: Voice, sentence: Candidate) -> Iterator[Candidate]:
    """The sentence as it is, and with each ending that is proved."""
    yield sentence
    rules = (_defaults, _stored_arguments) if sentence.source == "name" else (_defaults,)
    for rule in rules if sentence.source == "last resort" else (*rules, _delegation):
        if ending := attempt(rule, voice.afresh()):
            yield sentence.ending_in(ending)
    if not voice.method.member.is_constructor:
        is_result = sentence.text.startswith(("returns", "gets", "get ", "return "))
        yield from map(sentence.ending_in, endings(voice, is_result))


def _by_the_result(voice: Voice, head: str | None, effects: list[Action]) -> Iterator[Candidate]:
    findings = voice.method.findings
    returned = {part for each in findings.returns for part in v.walk(each.value)}
    unsaid = [e for e in effects if not (isinstance(e, Invoke) and e.call in returned)]
    for result in results(voice):
        first, *others = result.clauses
        coverage = result.coverage / (1 + len(unsaid))
        if result.text == f"a new {type_noun(voice.method.member.return_type)}":
            continue  # the signature says as much
        is_formula = isinstance(unwrapped(findings.returns[0].value), v.Operation)
        if (
            head
            and not unsaid
            and not others
            and (is_formula or has_a_direction(voice.method.member))
        ):
            joint = ", which is" if head.startswith("returns") else ", returning"
            if first.text not in head and not first.text.startswith("whether"):
                yield Candidate(
                    (Clause(head), first._replace(text=f"{joint} {first.text}")), "name", coverage
                )
        if findings.returns[0].kind is not ResultKind.THIS or not unsaid:
            said = Candidate(
                (first._replace(text=f"returns {first.text}"), *others), coverage=coverage
            )
            yield said
        if (
            head
            and not head.startswith("returns")
            and unsaid
            and findings.returns[0].kind is not ResultKind.THIS
        ):
            ending = first._replace(text=f" and returns {first.text}")
            yield Candidate((Clause(head), ending, *others), "name", result.coverage)
    usual = [each for each in findings.returns if not is_special(each)]
    if (
        len(usual) == 1
        and isinstance(call := unwrapped(usual[0].value), v.Call)
        and not usual[0].loops
    ):
        is_overload = call.name == voice.method.member.name and is_own(call.receiver)
        deed = None if call.is_query or is_overload else attempt(call_deed, voice.afresh(), call)
        if deed and deed.object:
            said = line(deed.finite, usual[0].spans, coverage=1 / (1 + len(unsaid)))
            if len(findings.returns) == 1:
                yield said
            else:
                yield from map(said.ending_in, endings(voice, False))


def _by_the_actions(
    voice: Voice, head: str | None, effects: list[Action], weigh: Weigh | None
) -> Iterator[Candidate]:
    findings = voice.method.findings
    if is_cached(voice.method):
        return
    result = next((each for each in results(voice) if len(each.clauses) == 1), None)
    is_whole = False  # whether one short list has named all that it sets
    for chosen in selections(voice, effects, weigh):
        coverage = len(chosen) / len(effects)
        deeds = attempt(told, voice.afresh(), chosen, FINITE)
        # A few of many actions can pass for all that the method does.
        is_fair = coverage >= (
            _FAIR_SHARE / 2 if not head or _echoes(voice.method, chosen) else _FAIR_SHARE
        )
        is_fair = is_fair and not is_whole
        if deeds and is_fair and not (head and deeds.text.endswith("where needed")):
            is_whole = (
                coverage == 1 and deeds.text.count(" to ") == 0 and deeds.text.startswith("sets")
            )
            said = Candidate((deeds,), coverage=coverage)
            if (
                voice.method.member.returns_nothing
                or findings.returns[:1]
                and findings.returns[0].kind is ResultKind.THIS
            ):
                yield said
            elif result:
                joint = (
                    ", and"
                    if " and " in deeds.text or " if " in deeds.text or "unless" in deeds.text
                    else " and"
                )
                yield said.ending_in(
                    result.clauses[0]._replace(text=f"{joint} returns {result.text}")
                )
            elif not head and coverage == 1 and all(each.when == v.TRUE for each in chosen):
                yield Candidate((deeds,), coverage=0.5)
        if head and len(chosen) <= 2 and (deeds := attempt(told, voice.afresh(), chosen, GERUND)):
            is_noise = head.startswith("returns") and "calling `" in deeds.text
            if not is_noise and not _echoes(voice.method, chosen):
                yield Candidate(
                    (Clause(head), deeds._replace(text=f", {deeds.text}")), "name", coverage
                )


def _stores_an_argument(action: Action) -> bool:
    return (
        isinstance(action, Write)
        and isinstance(action.value, v.Parameter)
        and action.target.parts == (v.THIS,)
        and action.when == v.TRUE
    )


def _echoes(method: Method, actions: list[Action]) -> bool:
    """Whether an action only says the method's name again."""
    own = verb_of(method.member.name)
    for action in actions:
        if isinstance(action, Invoke) and own and (verb_of(action.call.name) or ("",))[0] == own[0]:
            return True
        if isinstance(action, Write) and own and own[0] in ("set", "clear", "reset", "increment"):
            target = action.target
            is_named = isinstance(target, v.Field) and noun_of(target.name) == " ".join(own[2])
            if is_named or (own[0] == "set" and isinstance(action.value, v.Parameter)):
                return True
    return False


def _only_call(method: Method) -> v.Call:
    """The call that does all of the work."""
    findings = method.findings
    calls = [each.call for each in effects_of(method) if isinstance(each, Invoke)]
    if len(calls) != len(effects_of(method)) or any(
        e.when != v.TRUE or e.loops for e in effects_of(method)
    ):
        raise Unsayable
    values = {*calls, *(unwrapped(each.value) for each in findings.returns if each.value != v.THIS)}
    if len(values) != 1 or not isinstance(call := values.pop(), v.Call):
        raise Unsayable
    return call


def _delegation(voice: Voice) -> Clause:
    call = _only_call(voice.method)
    if (
        voice.method.member.is_constructor
        or voice.method.findings.delegates
        or call.name == "toString"
    ):
        raise Unsayable
    if isinstance(call.receiver, v.TypeName) and call.name == voice.method.member.name:
        return Clause(f", by delegating to `{call.receiver.name}`", (call.span,))
    if isinstance(call.receiver, v.Parameter) and call.name == voice.method.member.name:
        raise Unsayable
    if not is_own(call.receiver) and call.name == voice.method.member.name:
        return Clause(f", by delegating to {noun(voice, call.receiver)}", (call.span,))
    if call.name == voice.method.member.name and call.receiver == v.THIS:
        raise Unsayable
    if attempt(call_deed, voice.afresh(), call) and voice.method.member.returns_nothing:
        raise Unsayable  # it has words of its own
    is_telling = not call.name.islower() and not call.name.startswith(("to", "orElse"))
    if not (is_telling or isinstance(call.receiver, v.TypeName)) or any(results(voice)):
        raise Unsayable
    return Clause(f", by {naming_deed(voice, call).gerund}", (call.span,))


def _passing_on(voice: Voice) -> Candidate:
    """For a name that makes no phrase, on a body that is one call."""
    call = _only_call(voice.method)
    if is_own(call.receiver) or call.name != voice.method.member.name:
        if voice.method.member.returns_nothing or (call.receiver, call.name) == (
            v.THIS,
            voice.method.member.name,
        ):
            raise Unsayable
        deed = naming_deed(voice, call)
        return line(f"returns the result of {deed.gerund}", (call.span,), "last resort", 0.1)
    return line(f"delegates to {noun(voice, call.receiver)}", (call.span,), coverage=0.5)


def _defaults(voice: Voice) -> Clause:
    """What an overload passes for the parameters that it lacks."""
    delegates = voice.method.findings.delegates
    if delegates is None or not 0 < len(delegates.defaults) <= 3:
        raise Unsayable
    settings = []
    for name, value in delegates.defaults:
        words = noun_of(name)
        if value == v.NULL and words:
            settings.append(f"no {words}")
        elif value.type == "boolean" or value in (v.TRUE, v.FALSE) or not words:
            settings.append(f"`{name}` set to {noun(voice, value)}")
        elif bare(given := noun(voice, value)).endswith(words):
            settings.append(given)
        else:
            settings.append(f"{given} as the {words}")
    is_linked = not delegates.is_private and not voice.is_brief
    opening = f", calling `{delegates.link}`" if is_linked else ","
    return Clause(f"{opening} with {listed(settings)}", (delegates.call.span,))


def _stored_arguments(voice: Voice) -> Clause:
    """What a constructor keeps."""
    if not voice.method.member.is_constructor:
        raise Unsayable
    writes = [each for each in voice.method.actions if isinstance(each, Write)]
    kept = [each for each in writes if isinstance(each.value, v.Parameter) and each.when == v.TRUE]
    if not 0 < len(kept) == len(voice.method.parameter_types) <= 4:
        raise Unsayable
    phrases = [noun(voice, each.value) for each in kept]
    if any("`" in each for each in phrases):
        raise Unsayable
    return Clause(f" with {listed(phrases)}", tuple(each.span for each in kept))


def _checks(voice: Voice) -> Candidate:
    """For a method that does nothing but throw."""
    throws = voice.method.findings.throws
    if not voice.method.member.returns_nothing or not throws:
        raise Unsayable
    if len({each.exception for each in throws}) > 1 or len(throws) > 2:
        raise Unsayable
    causes = ", or if ".join(dict.fromkeys(cause(voice, each) for each in throws))
    thrown = indefinite(f"`{class_of(throws[0].exception)}`")
    return line(f"throws {thrown} if {causes}", (s for each in throws for s in proof_of(each)))
