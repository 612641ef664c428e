"""Builds whole sentences from a body's results and actions, with or without its heading."""

import re
from collections.abc import Iterator

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Action, Invoke, ResultKind, Write
from hierarchynet.text.sentences import FUNCTION_WORDS
from hierarchynet.text.words import split_identifier, stem
from hierarchynet.writing.composer.call_nouns import is_own, unwrapped
from hierarchynet.writing.composer.clauses import Candidate, Clause, Unsayable, attempt, line
from hierarchynet.writing.composer.deeds import call_deed
from hierarchynet.writing.composer.effects import (
    FINITE,
    GERUND,
    Weigh,
    only_checks,
    selections,
    told,
)
from hierarchynet.writing.composer.endings import (
    cause,
    endings,
    is_cached,
    is_special,
    proof_of,
    root_of,
)
from hierarchynet.writing.composer.english import bare, indefinite
from hierarchynet.writing.composer.loops import chain_start
from hierarchynet.writing.composer.names import class_of, noun_of, type_noun, verb_of
from hierarchynet.writing.composer.results import results
from hierarchynet.writing.composer.voice import Method, Voice

_FAIR_SHARE = 0.5  # of the actions; fewer could pass for all that the method does
_LEAST_SHARE = 1 / 3  # where the name says nothing
_BARE_SETTING = re.compile(r"sets(?: (?!to\b)\S+)+")
_MOST_STORED = 4
_TIDYING = "recycle", "release"


def by_the_result(voice: Voice, head: str | None, effects: list[Action]) -> Iterator[Candidate]:
    returns = voice.method.findings.returns
    returned = {part for each in returns for part in v.walk(each.value)}
    unsaid = [each for each in effects if not (isinstance(each, Invoke) and each.call in returned)]
    share = 1 / (1 + len(unsaid))
    is_handed_back = bool(returns) and all(each.kind is ResultKind.ARGUMENT for each in returns)
    if unsaid and (is_handed_back or _is_fluent(voice.method)):
        return
    for result in results(voice):
        if result.text == f"a new {type_noun(voice.method.member.return_type)}":
            continue  # the signature says as much
        yield _opened(result, "returns ", share)
        if head is None:
            continue
        is_formula = isinstance(unwrapped(returns[0].value), v.Operation)
        if unsaid and not head.startswith("returns"):
            if not _is_said_in(result.clauses[0].text, head):
                yield _opened(result, " and returns ", 1, head)
        elif (is_formula or head.startswith("converts")) and not unsaid and len(returns) == 1:
            joint = ", which is " if head.startswith("returns") else ", returning "
            if result.text not in head and not result.text.startswith("whether"):
                yield _opened(result, joint, 1, head)
    yield from _by_the_returned_call(voice, share, unsaid)


def by_the_effects(
    voice: Voice, head: str | None, effects: list[Action], weigh: Weigh | None
) -> Iterator[Candidate]:
    method = voice.method
    if len(effects) > _MOST_STORED and all(map(_stores_an_argument, effects)):
        yield line(f"stores the given values in {method.this}", (each.span for each in effects))
        return
    is_for_effect = not head and method.member.return_type.islower()  # it may return a status
    is_whole = False  # whether one short list has named all that it sets
    for chosen in () if is_cached(method) else selections(voice, effects, weigh):
        coverage, echoes = len(chosen) / len(effects), _echoes(method, chosen)
        is_fair = coverage >= (_FAIR_SHARE if head else _LEAST_SHARE)
        is_aside = coverage < 1 and not echoes and all(each.when != v.TRUE for each in chosen)
        is_fair = is_fair and not is_aside and not _is_another_object(method, chosen)
        deeds = attempt(told, voice.afresh(), chosen, FINITE) if is_fair and not is_whole else None
        if deeds and not (head and _says_less(head, deeds.text, coverage)):
            is_whole = coverage == 1 and deeds.text.startswith("sets") and " to " not in deeds.text
            if whole := _with_its_result(voice, Candidate((deeds,), coverage=coverage)):
                yield whole
            elif is_for_effect and coverage == 1 and all(each.when == v.TRUE for each in chosen):
                yield Candidate((deeds,), coverage=0.5)
        if (
            head
            and len(chosen) <= 2
            and not echoes
            and (how := attempt(_means, voice, head, chosen))
        ):
            yield Candidate((Clause(head), how), "name", coverage)
    if only_checks(effects) and (checks := attempt(_checks, voice.afresh())):
        yield checks


def _says_less(head: str, deeds: str, coverage: float) -> bool:
    """Whether a body's sentence would hide what the name says."""
    named, said = ({stem(word) for word in split_identifier(each)} for each in (head, deeds))
    is_aside = coverage < 1 and (named - FUNCTION_WORDS).isdisjoint(said)
    lacks_the_value = _BARE_SETTING.fullmatch(deeds.split(",")[0]) and head.startswith(
        ("add", "rem")
    )
    return bool(is_aside or lacks_the_value) or deeds.endswith("where needed")


def _is_fluent(method: Method) -> bool:
    return any(each.kind is ResultKind.THIS for each in method.findings.returns[:1])


def _opened(result: Candidate, opening: str, share: float, head: str = "") -> Candidate:
    first, *others = result.clauses
    clauses = first._replace(text=opening + first.text), *others
    if head:
        return Candidate((Clause(head), *clauses), "name", result.coverage * share)
    return Candidate(clauses, coverage=result.coverage * share)


def _by_the_returned_call(voice: Voice, share: float, unsaid: list[Action]) -> Iterator[Candidate]:
    """For `return queue.offer(task)`, where what the call does matters more than its result."""
    returns = voice.method.findings.returns
    usual = [each for each in returns if not is_special(each)]
    if len(usual) != 1 or usual[0].loops:
        return
    if not isinstance(call := unwrapped(usual[0].value), v.Call) or call.is_query:
        return
    if isinstance(root_of(chain_start(call)), v.New | v.Unknown) or _is_chained(call):
        return  # it only ends the work on something that the body has made
    if returns[1:] and any(each.span[0] >= call.span[1] for each in unsaid):
        return  # it is an early way out, and the work comes after it
    if call.name.startswith(_TIDYING) and not voice.method.member.name.startswith(_TIDYING):
        return
    is_overload = call.name == voice.method.member.name and is_own(call.receiver)
    deed = None if is_overload else attempt(call_deed, voice.afresh(), call)
    if deed and deed.object:
        said = line(deed.finite, usual[0].spans, coverage=share)
        yield from map(said.ending_in, endings(voice, False)) if returns[1:] else [said]


def _is_chained(call: v.Call) -> bool:
    return isinstance(call.receiver, v.Call) and not call.receiver.name.startswith("get")


def _with_its_result(voice: Voice, deeds: Candidate) -> Candidate | None:
    """None if there is a result that has no words."""
    if voice.method.member.returns_nothing or _is_fluent(voice.method):
        return deeds
    result = next((each.clauses[0] for each in results(voice) if len(each.clauses) == 1), None)
    joint = ", and" if re.search(" (?:and|if|unless) ", deeds.text) else " and"
    return result and deeds.ending_in(result._replace(text=f"{joint} returns {result.text}"))


def _means(voice: Voice, head: str, actions: list[Action]) -> Clause:
    """The end of "stops the server, closing the socket"."""
    deeds = told(voice.afresh(), actions, GERUND)
    is_noise = not voice.method.member.returns_nothing and "calling `" in deeds.text
    is_noise = is_noise or any(_called(each).startswith(("assert", "sleep")) for each in actions)
    is_local = any(isinstance(each, Invoke) and not _is_on_a_field(each.call) for each in actions)
    is_noise = is_noise or (is_local and (head.startswith("returns") or "closing" in deeds.text))
    is_noise = is_noise or (is_local and deeds.text.endswith("where needed"))
    is_noise = is_noise or stem(deeds.text.split()[0]) == stem(head.split()[0])
    if is_noise or _is_said_in(deeds.text.split(" ", 1)[-1], head):
        raise Unsayable
    return deeds._replace(text=f", {deeds.text}")


def _is_on_a_field(call: v.Value) -> bool:
    return any(isinstance(receiver, v.Field | v.This) for receiver in call.parts[:1])


def _is_said_in(phrase: str, head: str) -> bool:
    """Whether the heading already has the thing that a phrase opens with."""
    thing = re.split(r" (?:for|from|with|to|in|is|are) ", bare(phrase.removeprefix("whether ")))[0]
    return bare(thing.removeprefix("new ")).removeprefix("given ") in head


def _stores_an_argument(action: Action) -> bool:
    return (
        isinstance(action, Write)
        and isinstance(action.value, v.Parameter)
        and action.target.parts == (v.THIS,)
        and action.when == v.TRUE
    )


def _is_another_object(method: Method, actions: list[Action]) -> bool:
    """Whether a helper does to a part what the name says of the whole, as `parseSegment` may."""
    verb, *thing = split_identifier(method.member.name) or ("",)
    names = (split_identifier(_called(each)) for each in actions)
    is_a_part = all(each[:1] == (verb,) and each[1:] and thing[-1:] != [each[-1]] for each in names)
    return bool(thing) and verb != "set" and is_a_part and not method.member.returns_nothing


def _called(action: Action) -> str:
    return action.call.name if isinstance(action, Invoke) else ""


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


def _checks(voice: Voice) -> Candidate:
    """For a method that does nothing but throw."""
    throws = voice.method.findings.throws
    acts = (
        each
        for each in voice.method.actions
        if isinstance(each, Write) or (isinstance(each, Invoke) and each.is_statement)
    )
    if not voice.method.member.returns_nothing or not throws or not only_checks(list(acts)):
        raise Unsayable
    if len({each.exception for each in throws}) > 1 or len(throws) > 2:
        raise Unsayable
    causes = ", or if ".join(dict.fromkeys(cause(voice, each) for each in throws))
    thrown = indefinite(f"`{class_of(throws[0].exception)}`")
    return line(f"throws {thrown} if {causes}", (s for each in throws for s in proof_of(each)))
