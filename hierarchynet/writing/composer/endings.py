"""Proved endings, which fit any true sentence: ", or `null` if …" and ", unless …"."""

from collections.abc import Iterator
from dataclasses import replace

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import (
    Action,
    Certainty,
    Invoke,
    Outcome,
    ResultKind,
    Returns,
    Throws,
    Write,
)
from hierarchynet.analysis.logic import all_of, conjuncts, disjuncts, negate
from hierarchynet.writing.composer.clauses import Clause, Unsayable, attempt, spans_of
from hierarchynet.writing.composer.conditions import clause, takes_all
from hierarchynet.writing.composer.english import listed
from hierarchynet.writing.composer.loops import searches_all
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.voice import Method, Voice

_SPECIAL = (ResultKind.NULL, ResultKind.LITERAL, ResultKind.EMPTY, ResultKind.NAMED_CONSTANT)


_MOST_SPECIAL = 3


def is_special(returns: Returns) -> bool:
    return returns.kind in _SPECIAL


def proof_of(outcome: Outcome) -> tuple[v.Span, ...]:
    return *spans_of(outcome.when), *outcome.spans


def cause(voice: Voice, outcome: Outcome) -> str:
    """What follows "if". Of several cases that are each enough, those with no words drop out."""
    cases = disjuncts(outcome.when)
    if outcome.certainty is Certainty.POSSIBLY and not all(isinstance(c, v.Fails) for c in cases):
        raise Unsayable
    cases = tuple(map(without_failures, cases))
    if isinstance(outcome, Throws) and any(map(_has_changed, v.walk(outcome.when))):
        raise Unsayable  # a reader would take it for the state at the call
    if widest := [each for each in cases if isinstance(each, v.Fails) and takes_all(each)]:
        cases = (*(each for each in cases if not isinstance(each, v.Fails)), widest[0])
    sayable = tuple(each for each in cases if attempt(clause, voice.afresh(), each))
    if not sayable:
        raise Unsayable
    return clause(voice, v.Or(sayable) if len(sayable) > 1 else sayable[0])


def _has_changed(value: v.Value) -> bool:
    """Whether it is read from the caller's objects after the body may have changed them."""
    if not isinstance(value, v.Field | v.Item | v.Call | v.NamedConstant) or value.moment <= 0:
        return False
    if isinstance(value, v.Call) and not value.is_query:
        return not value.arguments and value.name.startswith("get")  # as a buffer's `getInt()`
    return not value.parts or isinstance(root_of(value.parts[0]), v.This | v.Parameter)


def without_failures(condition: v.Value) -> v.Value:
    """Leaves out that no exception is caught, which goes without saying."""
    tests = conjuncts(condition)
    return all_of(tuple(each for each in tests if not isinstance(negate(each), v.Fails)))


def condition_ending(voice: Voice, condition: v.Value) -> str:
    """Says it with "unless" where that saves a negation."""
    plain = attempt(clause, voice.afresh(), condition)
    opposite = attempt(clause, voice.afresh(), negate(condition), "")
    if (
        opposite
        and (plain is None or _negations(opposite) < _negations(plain))
        and ", or" not in opposite
    ):
        return f"unless {clause(voice, negate(condition))}"
    return f"if {clause(voice, condition)}"


def special_result(voice: Voice, returns: Returns, opening: str = ", or") -> Clause:
    is_a_lookups = returns.value == v.NULL and returns.value.span == (0, 0)
    missing = negate(returns.when)
    if is_a_lookups and isinstance(missing, v.Call) and missing.name == "containsKey":
        return Clause(f"{opening} `null` if there is none", returns.spans)
    return Clause(
        f"{opening} {special_noun(voice, returns)} if {cause(voice, returns)}", proof_of(returns)
    )


def special_noun(voice: Voice, returns: Returns) -> str:
    is_made = isinstance(returns.value, v.New)  # and not to be called by its local's name
    phrase = noun(replace(voice, is_brief=False) if is_made else voice, returns.value)
    return phrase.replace("a new", "an empty") if returns.kind is ResultKind.EMPTY else phrase


def endings(voice: Voice, is_about_the_result: bool) -> list[Clause]:
    """Each can end a sentence that says what the method is for."""
    findings = voice.method.findings
    opening = ", or" if is_about_the_result else ", returning"
    found = [attempt(rule, voice.afresh()) for rule in (_idleness, _creation, _bounds, _changes)]
    if len(findings.returns) > 1 and not is_cached(voice.method):
        is_flag = voice.method.returns_boolean
        specials = [
            each
            for each in findings.returns
            if is_special(each) or _is_handed_back(voice.method, each)
            if not each.loops and not (is_flag and each is findings.returns[-1])
        ]
        if len(specials) > _MOST_SPECIAL:  # a table, of which one row would mislead
            found.append(attempt(_examples, voice.afresh(), specials, is_about_the_result))
            specials = [each for each in specials if each.kind is ResultKind.NULL]
        if len(specials) < len(findings.returns) or is_flag or not is_about_the_result:
            found += [attempt(special_result, voice.afresh(), each, opening) for each in specials]
    endings = [each for each in found if each]
    if not any(each.text.startswith(opening) for each in endings):
        endings += _possible_results(voice, is_about_the_result)
    return endings


def _is_handed_back(method: Method, returns: Returns) -> bool:
    """Whether it is an argument as it came, and not one that has been filled with the result."""
    if returns.kind is not ResultKind.ARGUMENT or returns.value.type.endswith("Builder"):
        return False
    is_shared = sum(each.spans == returns.spans for each in method.findings.returns) > 1
    is_written = any(
        root_of(each.target) == returns.value for each in method.actions if isinstance(each, Write)
    )
    return not is_shared and not is_written


def _possible_results(voice: Voice, is_about_the_result: bool) -> Iterator[Clause]:
    """A `null` or a sentinel whose condition has no words."""
    returns = voice.method.findings.returns
    for each in returns if len(returns) > 1 and not is_cached(voice.method) else ():
        is_spelled = any(start <= each.value.span[0] < end for start, end in each.spans)
        is_sentinel = is_spelled and each.value in (v.NULL, v.Constant("-1"), v.Constant("-1L"))
        follows_a_loop = len(returns) == 2 and each is returns[1] and returns[0].loops
        if is_sentinel and follows_a_loop and searches_all(voice.method, returns[0]):
            opening = ", or" if is_about_the_result else ", returning"
            yield Clause(f"{opening} {noun(voice, each.value)} if there is none", each.spans)
        elif is_sentinel and not voice.method.member.name.startswith("compare"):
            opening = ", which may be" if is_about_the_result else ", and may return"
            yield Clause(f"{opening} {noun(voice, each.value)}", each.spans)


def is_cached(method: Method) -> bool:
    is_filled = any(fills_a_cache(method, each) for each in method.actions)
    return is_filled or method.findings.creates_once is not None


def fills_a_cache(method: Method, action: Action) -> bool:
    """Whether it stores what the method returns, because that was not there yet."""
    lacking = [
        test.left
        for test in conjuncts(action.when)
        if isinstance(test, v.Comparison) and test.right == v.NULL and not action.loops
    ]
    returned = {part for each in method.findings.returns for part in v.walk(each.value)}
    if isinstance(action, Write) and isinstance(target := action.target, v.Field):
        is_checked = any(isinstance(each, v.Field) and each.name == target.name for each in lacking)
        writes = (each.target for each in method.actions if isinstance(each, Write))
        is_kept = sum(isinstance(e, v.Field) and e.name == target.name for e in writes) == 1
        is_cleared = any(isinstance(e, Write) and e.value == v.NULL for e in method.actions)
        return (
            is_checked
            and (is_kept or not is_cleared)
            and any(isinstance(p, v.Field) and p.name == target.name for p in returned)
        )
    if isinstance(action, Invoke) and action.call.name == "put" and action.call.arguments:
        key = action.call.arguments[:1]
        is_checked = any(isinstance(each, v.Call) and each.arguments == key for each in lacking)
        return is_checked and action.call.arguments[-1] in returned
    return False


def _examples(voice: Voice, specials: list[Returns], is_about_the_result: bool) -> Clause:
    examples = [each for each in specials if each.kind is not ResultKind.NULL][:2]
    named = listed((special_noun(voice, each) for each in examples), "or")
    opening = ", such as" if is_about_the_result else ", returning for example"
    return Clause(f"{opening} {named}", tuple(span for each in examples for span in each.spans))


def _negations(text: str) -> int:
    return sum(word in ("not", "no", "cannot", "`false`") for word in text.split())


def _idleness(voice: Voice) -> Clause:
    idle = voice.method.findings.does_nothing
    if idle is None or idle.when == v.TRUE or idle.certainty is Certainty.POSSIBLY:
        raise Unsayable
    cases = disjuncts(negate(idle.when))
    if cases[1:] and all(isinstance(e, v.Comparison) and e.relation == "==" for e in cases):
        raise Unsayable  # the cases of a `switch`, of which each may do something else
    return Clause(f", {condition_ending(voice, negate(idle.when))}", proof_of(idle))


def _creation(voice: Voice) -> Clause:
    method = voice.method
    if once := method.findings.creates_once:
        value, spans = once.value, once.spans
    elif filling := next((each for each in method.actions if fills_a_cache(method, each)), None):
        stored = filling.call.arguments[-1] if isinstance(filling, Invoke) else None
        value = filling.value if isinstance(filling, Write) else stored or v.NULL
        spans = *spans_of(filling.when), filling.span
        returned = (each.value for each in method.findings.returns)
        if isinstance(filling, Write) and any(
            isinstance(r, v.Call) and r.arguments for r in returned
        ):
            raise Unsayable  # it is not the result that is made once, but where it is looked up
    else:
        raise Unsayable
    is_made = isinstance(value, v.New) or (isinstance(value, v.Call) and "creat" in value.name)
    return Clause(f", {'creating it' if is_made else 'caching the result'} on first use", spans)


def _bounds(voice: Voice) -> Clause:
    if len(clamps := voice.method.findings.clamps) != 1:
        raise Unsayable
    low, high = (each and noun(voice, each) for each in (clamps[0].low, clamps[0].high))
    if low and high:
        return Clause(f", kept between {low} and {high}", clamps[0].spans)
    return Clause(f", with a {'minimum' if low else 'maximum'} of {low or high}", clamps[0].spans)


def _changes(voice: Voice) -> Clause:
    """The arguments that the body writes into."""
    changed: dict[v.Value, v.Span] = {}
    for write in voice.method.actions:
        if isinstance(write, Write) and isinstance(root := root_of(write.target), v.Parameter):
            changed.setdefault(root, write.span)
    if not 0 < len(changed) <= 2:
        raise Unsayable
    names = listed(noun(voice, each) for each in changed)
    return Clause(f", writing into {names}", tuple(changed.values()))


def root_of(place: v.Value) -> v.Value:
    """The object that a field or an array's item is, in the end, a part of."""
    while isinstance(place, v.Field | v.Item):
        place = place.parts[0]
    return place
