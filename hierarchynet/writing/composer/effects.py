"""Tells what a body does, by its few most important actions."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Action, Invoke, Write
from hierarchynet.analysis.logic import all_of, conjuncts, disjuncts, negate
from hierarchynet.text.words import split_identifier
from hierarchynet.writing.composer.clauses import Clause, Unsayable, attempt, spans_of
from hierarchynet.writing.composer.deeds import Deed, call_deed, naming_deed, write_deed
from hierarchynet.writing.composer.endings import (
    condition_ending,
    fills_a_cache,
    root_of,
    without_failures,
)
from hierarchynet.writing.composer.english import listed
from hierarchynet.writing.composer.loops import (
    as_a_loop,
    chain_start,
    depends_on,
    is_container,
    may_stop_early,
    picked,
    selection_of,
)
from hierarchynet.writing.composer.names import verb_of
from hierarchynet.writing.composer.nouns import among
from hierarchynet.writing.composer.voice import Method, Voice

Weigh = Callable[[v.Span], float]  # the share of the network's attention on some code

_CHECKS = frozenset("assert check ensure log require validate verify".split())
# A call with one of these verbs matters for its effect, even where its result is used.
_CHANGING = frozenset(
    """add cancel close decrement delete execute increment insert offer poll put register remove
    schedule send start submit update write""".split()
)
_STARTING = frozenset("execute run send start".split())
_FACTORIES = frozenset("allocate allocateDirect builder newBuilder wrap".split())
_MOST_WEIGHED, _MOST_SAID = 12, 3


class Step(NamedTuple):
    deed: Deed
    tests: tuple[v.Value, ...]  # that must hold, and that the deed does not say
    span: v.Span


def effects_of(method: Method) -> list[Action]:
    """The actions that a caller could notice, without checks and the handling of failures."""
    # A field that is set again when the method ends or fails does not keep the first value.
    undone = {
        _subject(each)
        for each in method.actions
        if isinstance(each, Write) and (each.is_cleanup or _is_on_failure(each))
    }
    noticed = [
        each
        for each in map(as_a_loop, method.actions)
        if _is_noticed(each) and not fills_a_cache(method, each)
        if each.is_cleanup or not (isinstance(each, Write) and _subject(each) in undone - {""})
    ]
    noticed = [each for each in noticed if not _prepares_a_field(each)] or noticed
    is_all_printing = method.member.returns_nothing and all(map(_prints, noticed))
    if not is_all_printing and not method.member.name.startswith(("print", "dump")):
        noticed = [each for each in noticed if not _prints(each)]
    main = [each for each in noticed if not each.is_cleanup and _verb(each) not in _CHECKS]
    return main or (noticed if method.member.returns_nothing else [])


def only_checks(actions: Sequence[Action]) -> bool:
    return all(_verb(each) in _CHECKS for each in actions)


def is_long(method: Method) -> bool:
    """Whether it has more actions than a sentence can tell of."""
    return len(effects_of(method)) > _MOST_SAID


def selections(
    voice: Voice, actions: Sequence[Action], weigh: Weigh | None
) -> Iterator[list[Action]]:
    """Yields all of a short body's actions, and then ever fewer of the most important."""
    ranked = sorted(actions, key=lambda each: -_importance(voice.method, each, weigh))
    sayable = [each for each in ranked[:_MOST_WEIGHED] if attempt(_step, voice.afresh(), each)]
    for count in dict.fromkeys((len(sayable), _MOST_SAID, 2, 1)):
        if 0 < count <= len(sayable) and not _hides_a_branch(sayable[:count], ranked):
            yield sorted(sayable[:count], key=attrgetter("span"))


def _hides_a_branch(chosen: list[Action], actions: list[Action]) -> bool:
    """Whether "does this if" would be read as "only if", when another branch does it too."""
    guarded = {_subject(each) for each in chosen if each.when != v.TRUE}
    spans = {each.span for each in chosen}
    return any(each.span not in spans and _subject(each) in guarded for each in actions)


def _subject(action: Action) -> str:
    """The name of what it calls or assigns."""
    part = action.target if isinstance(action, Write) else _values(action)
    return part.name if isinstance(part, v.Field | v.Call) else ""


def told(voice: Voice, actions: Sequence[Action], form: Callable[[Deed], str]) -> Clause:
    """Words actions in their order, each deed in the given form."""
    steps = [_step(voice, each) for each in actions]
    named = {each.deed.object for each in steps if each.deed.verb == "call"}
    if any(
        f"`{_subject(e)}`" in named and s.deed.verb != "call"
        for e, s in zip(actions, steps, strict=True)
    ):
        raise Unsayable  # one method would be told in two ways
    shared = tuple(test for test in steps[0].tests if all(test in each.tests for each in steps))
    groups = [
        (tuple(test for test in tests if test not in shared), _merged([each.deed for each in run]))
        for tests, run in groupby(steps, attrgetter("tests"))
    ]
    if sum(len(deeds) for _, deeds in groups) > _MOST_SAID or len(groups) > 2:
        raise Unsayable
    phrases = [_in_turn(deeds, form) for _, deeds in groups]
    tests = [all_of(own) for own, _ in groups]
    if len(set(phrases)) < len(phrases) or (shared and len(groups) > 1 and v.TRUE not in tests):
        raise Unsayable
    if len(groups) == 2 and tests[0] == negate(tests[1]):
        text = f"{phrases[0]} {condition_ending(voice, tests[0])}, or otherwise {phrases[1]}"
        if "unless" in text:
            text = f"{phrases[1]} {condition_ending(voice, tests[1])}, or otherwise {phrases[0]}"
    else:
        text = ", and ".join(
            phrase + _proviso(voice, phrase, test, "")
            for phrase, test in zip(phrases, tests, strict=True)
        )
    if shared and len(groups) > 1:
        text = f"{condition_ending(voice, all_of(shared))}, {text}"
        if form is not FINITE:
            raise Unsayable
    else:
        text += _proviso(voice, text, all_of(shared), "," if form is FINITE else "")
    proof = (span for step in steps for span in (*spans_of(all_of(step.tests)), step.span))
    return Clause(text, tuple(dict.fromkeys(proof)))


FINITE: Callable[[Deed], str] = attrgetter("finite")
GERUND: Callable[[Deed], str] = attrgetter("gerund")


def deed_of(voice: Voice, action: Action) -> Deed:
    if isinstance(action, Write):
        return write_deed(voice, action)
    if not isinstance(action, Invoke) or not isinstance(action.call, v.Call):
        raise Unsayable
    if action.call.name in ("this", "super"):
        raise Unsayable
    is_overload = action.call.name == voice.method.member.name and action.call.receiver == v.THIS
    if is_overload and not action.loops:
        raise Unsayable
    mentions = dict(voice.mentions)
    if deed := attempt(call_deed, voice, action.call):
        return deed
    voice.mentions.update(mentions)  # what was not said has not been mentioned
    return naming_deed(voice, action.call)


def _verb(action: Action) -> str:
    is_call = isinstance(action, Invoke) and isinstance(action.call, v.Call)
    named = verb_of(action.call.name) if isinstance(action, Invoke) and is_call else None
    return named[0] if named else ""


def _prints(action: Action) -> bool:
    return isinstance(action, Invoke) and action.call.name.startswith("print")


def _is_on_failure(action: Action) -> bool:
    return any(
        isinstance(case, v.Fails) for test in conjuncts(action.when) for case in disjuncts(test)
    )


def _is_noticed(action: Action) -> bool:
    if _is_on_failure(action):
        return False
    if isinstance(action, Write):
        return not isinstance(root_of(action.target), v.Varying | v.New | v.Unknown)
    if not isinstance(action, Invoke) or not isinstance(action.call, v.Call):
        return False
    if isinstance(root_of(chain_start(action.call)), v.New) or _is_on_a_scratch(action.call):
        return _verb(action) in _STARTING
    is_factory = isinstance(action.call.receiver, v.TypeName)
    return action.is_statement or (_verb(action) in _CHANGING and not is_factory)


def _is_on_a_scratch(call: v.Call) -> bool:
    """Whether its receiver is a buffer or builder that a factory has just made."""
    made = call.receiver
    return (
        isinstance(made, v.Call)
        and isinstance(made.receiver, v.TypeName)
        and made.name in _FACTORIES
    )


def _prepares_a_field(action: Action) -> bool:
    """Whether it only makes a collection that was not there yet."""
    if not isinstance(action, Write) or not isinstance(made := action.value, v.New):
        return False
    tested = (each.left for each in conjuncts(action.when) if isinstance(each, v.Comparison))
    is_lacking = any(isinstance(e, v.Field) and e.name == _subject(action) for e in tested)
    return is_lacking and is_container(made)


def _values(action: Action) -> v.Value:
    if isinstance(action, Write):
        return v.And((action.target, action.value))
    return action.call if isinstance(action, Invoke) else v.TRUE


def _importance(method: Method, action: Action, weigh: Weigh | None) -> float:
    """What shares words with the method's name, or takes its arguments, is what it is for."""
    parts = list(v.walk(_values(action)))
    own = split_identifier(method.member.name)
    words = {word for part in parts[:3] for word in split_identifier(getattr(part, "name", ""))}
    return (
        2 * len(words.intersection(own)) / max(len(own), 1)
        + any(isinstance(part, v.Parameter | v.Element) for part in parts)
        + 0.5 * (action.when == v.TRUE)
        + 0.5 * bool(_verb(action) or isinstance(action, Write))
        + (4 * weigh(action.span) if weigh else 0)
    )


def _step(voice: Voice, action: Action) -> Step:
    tests = conjuncts(without_failures(action.when))
    if not action.loops:
        return Step(deed_of(voice, action), tests, action.span)
    if may_stop_early(voice.method, loop := action.loops[-1]):
        raise Unsayable
    element = next((p for p in v.walk(_values(action)) if p == v.Element(loop)), None)
    if element is None:
        deed = deed_of(voice, action)
        if deed.verb != "write":
            each = loop.over and attempt(among, voice, "each", v.Element(loop), loop.over)
            each = None if each and each.startswith("each element") else each
            deed = deed._replace(
                rest=f"{deed.rest} {f'for {each}' if each else 'in a loop'}".strip()
            )
        return Step(deed, tests, action.span)
    if action.loops[1:] and not voice.is_brief:
        raise Unsayable
    own = tuple(test for test in tests if depends_on(test, loop) or not v.is_known(test))
    selection = attempt(selection_of, voice, action, element)
    one = selection and attempt(picked, voice, "each", selection)
    if one is None:
        one, own = among(voice, "each", element, loop.over), ()
    with voice.calling(element, one):
        deed = deed_of(voice, action)
        if one not in deed.infinitive:
            deed = deed._replace(rest=f"{deed.rest} for {one}".strip())
    return Step(deed, tuple(test for test in tests if test not in own), action.span)


def _proviso(voice: Voice, phrase: str, condition: v.Value, comma: str) -> str:
    if condition == v.TRUE:
        return ""
    ending = attempt(condition_ending, voice, condition)
    if ending is None:
        if not voice.is_brief or "`" in phrase or "in a loop" in phrase:
            raise Unsayable
        return " where needed"
    for opening in ("if there is a ", "if there is an "):
        if ending.startswith(opening) and phrase.endswith(f"the {ending.removeprefix(opening)}"):
            ending = "if there is one"
    return f"{comma} {ending}"


def _merged(deeds: list[Deed]) -> list[Deed]:
    """Says a verb once: "clears the cache and index"."""
    merged = []
    repeated = {each._replace(rest=f"{each.rest} in a loop".strip()) for each in deeds}
    deeds = [each for each in deeds if each not in repeated]
    for verb, group in groupby(dict.fromkeys(deeds), attrgetter("verb")):
        run = list(group)
        objects, rests = ({each[part]: None for each in run} for part in (1, 2))
        if list(objects) == [""] and all(each.startswith("to ") for each in rests):
            merged.append(Deed(verb, "", f"to {listed(each[3:] for each in rests)}"))
        elif len(run) == 1 or "" in objects or len(objects) > (3 if verb == "call" else 6):
            merged += run
        elif len(rests) == 1 and not any(" with " in each or " for " in each for each in objects):
            merged.append(Deed(verb, listed(objects), run[0].rest))
        elif verb == "set" and (len(run) > 2 or "" in rests):
            merged.append(Deed(verb, listed(objects)))
        else:
            merged += run
    return merged


def _in_turn(deeds: list[Deed], form: Callable[[Deed], str]) -> str:
    if len(deeds) == 2 and deeds[0][1:] == deeds[1][1:] and deeds[0].object.startswith("the"):
        return f"{form(Deed(deeds[0].verb))} and {form(deeds[1])}"
    *before, last = map(form, deeds)
    if not before:
        return last
    is_crowded = any(" and " in each for each in (*before, last))
    return f"{', '.join(before)}{', then' if is_crowded and form is FINITE else ' and'} {last}"
