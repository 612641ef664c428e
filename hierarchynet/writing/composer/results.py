"""Tells what a body returns."""

import re
from collections.abc import Iterator

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Certainty, Invoke, ResultKind, Returns, Write
from hierarchynet.analysis.logic import all_of, conjuncts, disjuncts, negate
from hierarchynet.writing.composer.call_nouns import is_own, unwrapped
from hierarchynet.writing.composer.clauses import Candidate, Clause, Unsayable, attempt, line
from hierarchynet.writing.composer.conditions import clause
from hierarchynet.writing.composer.endings import (
    cause,
    is_cached,
    is_special,
    proof_of,
    special_noun,
    special_result,
    without_failures,
)
from hierarchynet.writing.composer.english import indefinite, listed
from hierarchynet.writing.composer.loops import (
    accumulated,
    changes_to,
    collected,
    first_found,
    is_container,
    sources_of,
    streamed,
)
from hierarchynet.writing.composer.names import as_noun, words_of
from hierarchynet.writing.composer.nouns import joined, local_noun, noun
from hierarchynet.writing.composer.stores import before_or_after, is_stored, overwritten
from hierarchynet.writing.composer.voice import Method, Voice

_COPIES = {
    ResultKind.COPY: "a copy of",
    ResultKind.UNMODIFIABLE_COPY: "an unmodifiable copy of",
    ResultKind.UNMODIFIABLE_VIEW: "an unmodifiable view of",
}
_EMPTY_PHRASE = re.compile("the (?:boolean|double|integer|long|object|string)")
_TEXT_BUILDERS = ("StringBuilder", "StringBuffer")
_MOST_LISTED = 4


def results(voice: Voice) -> Iterator[Candidate]:
    """Noun phrases, or clauses with "whether", for all that the body returns or the most of it."""
    if not voice.method.findings.returns or is_cached(voice.method):
        return
    returns = voice.method.findings.returns
    if voice.method.returns_boolean and any(overwritten(voice.method, each) for each in returns):
        return  # a clause would tell of the state after the call
    rules = (
        (_verdict, _guarded_verdict)
        if voice.method.returns_boolean
        else (_usual, _either, _several)
    )
    for rule in rules:
        if found := attempt(rule, voice.afresh()):
            yield found


def result_noun(voice: Voice, returns: Returns) -> str:
    if phrase := before_or_after(voice, returns):
        return phrase
    phrase = _as_computed(voice, returns)
    if "copy of " in phrase and is_stored(voice.method, returns):
        raise Unsayable  # a reader would take it for the caller's own
    return phrase


def _as_computed(voice: Voice, returns: Returns) -> str:
    value = unwrapped(returns.value)
    if returns.loops:
        return first_found(voice, returns)
    if returns.kind in _COPIES and returns.source:
        return f"{_COPIES[returns.kind]} {_value(voice, returns.source).removeprefix('a copy of ')}"
    if is_special(returns):
        return special_noun(voice, returns)
    if (
        isinstance(value, v.Call)
        and value.name == voice.method.member.name
        and is_own(value.receiver)
    ):
        raise Unsayable  # it would only say the method's name again
    if isinstance(value, v.Call) and is_changed_later(voice.method, value):
        raise Unsayable
    phrase = _value(voice, value)
    if _EMPTY_PHRASE.fullmatch(phrase) and isinstance(value, v.Call):
        raise Unsayable
    if phrase == local_noun(voice, value) and not isinstance(value, v.Field):
        raise Unsayable  # the name of the local that is returned says nothing new
    return phrase


def is_changed_later(method: Method, value: v.Call) -> bool:
    """Whether what a call gave is only where the work starts, as an identity matrix may be."""
    for action in method.actions:
        if isinstance(action, Write) and action.target.parts[:1] == (value,):
            return True
        if isinstance(action, Invoke) and action.is_statement and isinstance(action.call, v.Call):
            is_helper = is_own(action.call.receiver) and value in action.call.arguments
            if is_helper or (action.call.receiver == value and action.loops):
                return True
    return False


def _value(voice: Voice, value: v.Value) -> str:
    match value:
        case v.Varying():
            return accumulated(voice, value)
        case v.New() if changes_to(voice, value):
            return attempt(collected, voice, value) or _configured(voice, value)
        case v.New(arguments=()) if is_container(value):
            raise Unsayable  # something out of sight fills it
        case v.Call(receiver, "toString", ()) if text := attempt(_built_text, voice, receiver):
            return text
        case v.Call(receiver, "orElse", (fallback,)) if isinstance(receiver, v.Call):
            if found := attempt(streamed, voice, receiver):
                return f"{found}, or {noun(voice, fallback)} if there is none"
        case v.Call() if phrase := attempt(streamed, voice, value):
            return phrase
        case v.Operation("-", (v.Call(_, clock), v.Call(_, earlier))) if clock == earlier:
            if unit := {"currentTimeMillis": "milliseconds", "nanoTime": "nanoseconds"}.get(clock):
                return f"the elapsed time in {unit}"
    return noun(voice, value)


def _configured(voice: Voice, new: v.New) -> str:
    """A new object, with what its setters were always given."""
    made = noun(voice, new)
    if not made.startswith(("a new", "a copy")):
        raise Unsayable
    if sources := sources_of(voice, new):
        return (
            f"{_without_new(made)} built from {sources}"
            if " with " not in made and " for " not in made
            else made
        )
    if is_container(new):
        raise Unsayable
    calls = [call for action, call in changes_to(voice, new) if action.when == v.TRUE]
    settings = [as_noun(words_of(call.name)[1:]) for call in calls if call.name.startswith("set")]
    if made.startswith("a copy") or re.search(r" (?:with|for) ", made):
        made = re.split(r" (?:with|for) ", made)[0]
        if made.startswith("a copy"):
            raise Unsayable
    if not settings or not all(settings) or len(settings) > _MOST_LISTED:
        return made
    return f"{made} with its {listed(map(str, settings))} set"


def _without_new(made: str) -> str:
    return indefinite(made.removeprefix("a new ")) if made.startswith("a new ") else made


def _built_text(voice: Voice, builder: v.Value) -> str:
    while isinstance(builder, v.Call) and builder.name == "append":
        builder = builder.receiver
    if not isinstance(builder, v.New) or builder.name not in _TEXT_BUILDERS:
        raise Unsayable
    pieces = [
        each
        for each in builder.arguments
        if each.type not in ("int",) and not isinstance(each, v.Constant)
    ]
    for action, call in changes_to(voice, builder):
        if call.name != "append" or action.loops:
            raise Unsayable
        if action.when == v.TRUE:
            pieces += call.arguments[:1]
        elif not all(isinstance(each, v.Constant) for each in call.arguments):
            raise Unsayable  # the rest would pass for the whole
    if all(isinstance(each, v.Constant) for each in pieces):
        raise Unsayable
    return joined(voice, (*pieces, v.Constant('""'), v.Constant('""')))


def _usual(voice: Voice) -> Candidate:
    """One ordinary result, and perhaps a special one."""
    returns = voice.method.findings.returns
    usual = [each for each in returns if not is_special(each)] if len(returns) > 1 else returns
    if len(usual) != 1:
        raise Unsayable
    main = line(
        result_noun(voice, usual[0]), proof_of(usual[0]) if usual[0].loops else usual[0].spans
    )
    others = [each for each in returns if each is not usual[0]]
    if not others:
        return main
    if usual[0].loops and len(others) == 1:
        otherwise = f", or {special_noun(voice, others[0])} if there is none"
        return main.ending_in(Clause(otherwise, others[0].spans))
    endings = [each for other in others if (each := attempt(special_result, voice, other))]
    if len(endings) == len(others) <= 2:
        return main.ending_in(*endings)
    if len(others) == 1:
        return Candidate(
            (
                *main.clauses,
                Clause(f", or in some cases {special_noun(voice, others[0])}", others[0].spans),
            ),
            coverage=0.6,
        )
    raise Unsayable


def _either(voice: Voice) -> Candidate:
    """Two results, and the test between them."""
    returns = voice.method.findings.returns
    if (
        len(returns) != 2
        or sum(map(is_special, returns)) == 1
        or any(each.loops for each in returns)
        or _ends_by_throwing(voice.method)
    ):
        raise Unsayable
    for first, second in (returns, returns[::-1]):
        is_exact = first.certainty is Certainty.EXACTLY or first.when == negate(second.when)
        if is_exact and attempt(cause, voice.afresh(), first) is not None:
            one, test = result_noun(voice, first), clause(voice, without_failures(first.when))
            other = result_noun(voice, second)
            if one == other:
                raise Unsayable
            proof = proof_of(first)
            if _is_lack_of(first.when, second.value):
                return line(other, second.spans).ending_in(
                    Clause(f", or {one} if that is `null`", proof)
                )
            if _is_lack_of(negate(first.when), first.value):
                return line(one, proof).ending_in(
                    Clause(f", or {other} if that is `null`", second.spans)
                )
            if isinstance(first.when, v.Fails):
                return line(other, second.spans).ending_in(Clause(f", or {one} if {test}", proof))
            return line(f"{one} if {test}", proof).ending_in(
                Clause(f", or otherwise {other}", second.spans)
            )
    raise Unsayable


def _ends_by_throwing(method: Method) -> bool:
    """Whether what remains after the last result is a `throw`, so that none is "otherwise"."""
    findings = method.findings
    last = max((span for each in findings.returns for span in each.spans), default=(0, 0))
    return any(
        span[0] >= last[1]
        for each in findings.throws
        if not any(isinstance(part, v.Fails) for part in v.walk(each.when))
        for span in each.spans
    )


def _is_lack_of(condition: v.Value, value: v.Value) -> bool:
    return condition == v.Comparison(value, "==", v.NULL)


def _several(voice: Voice) -> Candidate:
    """A few results, and what decides between them if that is one value."""
    returns = voice.method.findings.returns
    if not 2 <= len(returns) <= _MOST_LISTED + 1:
        raise Unsayable
    phrases = [result_noun(voice, each) for each in returns]
    if len(set(phrases)) < len(phrases) or any("," in each for each in phrases):
        raise Unsayable
    spans = [span for each in returns for span in each.spans]
    tests = (part for each in returns for part in v.walk(each.when))
    tested = {part.parts[0] for part in tests if isinstance(part, v.Comparison | v.InstanceOf)}
    is_all = all(
        isinstance(negate(t) if isinstance(t, v.Not) else t, v.Comparison | v.InstanceOf | v.Or)
        for each in returns
        for t in conjuncts(each.when)
    )
    subject = attempt(noun, voice, tested.pop()) if len(tested) == 1 and is_all else None
    if not all(map(is_special, returns)) and (subject is None or len(returns) == 2):
        raise Unsayable
    text = listed(phrases, "or") + (f", depending on {subject}" if subject else "")
    return line(text, spans, coverage=0.7 if subject else 0.3)


def _verdict(voice: Voice) -> Candidate:
    """All the ways to return `true`, or else the opposite of all the ways to return `false`."""
    returns = voice.method.findings.returns
    # A literal is only WHENEVER where the last `return` could give the same.
    is_open_ended = not is_special(returns[-1]) and returns[-1].certainty is Certainty.EXACTLY
    allowed = {Certainty.EXACTLY, Certainty.WHENEVER} if is_open_ended else {Certainty.EXACTLY}
    if not allowed.issuperset(each.certainty for each in returns):
        raise Unsayable
    proof = [span for each in returns for span in proof_of(each)]
    ways = [
        all_of((*conjuncts(each.when), *conjuncts(unwrapped(each.value))))
        for each in returns
        if each.value != v.FALSE
    ]
    if len(returns) == 2 and (sure := next((r for r in returns if r.value == v.TRUE), None)):
        other = next(each for each in returns if each is not sure)
        ways = [sure.when] if other.value == v.FALSE or other.loops else [sure.when, other.value]
        if other.loops and other.value != v.FALSE:
            raise Unsayable
    options = tuple(part for way in ways for part in (disjuncts(way)))
    if not options or any(each.value == v.NULL for each in returns):
        raise Unsayable
    condition = v.Or(options) if len(options) > 1 else without_failures(options[0])
    return line(f"whether {clause(voice, condition, 'whether')}", proof)


def _guarded_verdict(voice: Voice) -> Candidate:
    """The last test, and the answer that an earlier one gives."""
    returns = voice.method.findings.returns
    if len(returns) != 2 or sum(map(is_special, returns)) != 1:
        raise Unsayable
    usual, special = sorted(returns, key=is_special)
    if usual.loops or special.loops:
        raise Unsayable
    main = line(f"whether {clause(voice, usual.value, 'whether')}", usual.spans)
    return main.ending_in(special_result(voice, special))
