"""Turns the paths that a run recorded into conditions, each with its certainty."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import islice

from hierarchynet.analysis.escapes import JDK_UNCHECKED, can_be_documented
from hierarchynet.analysis.findings import Action, Certainty, DoesNothing, Invoke, Throws, Write
from hierarchynet.analysis.graph import Graph
from hierarchynet.analysis.logic import all_of, any_of, conjuncts, without_implied
from hierarchynet.analysis.paths import MAX_STEPS, Path, either, split
from hierarchynet.analysis.trace import Thrown, Trace
from hierarchynet.analysis.values import (
    FALSE,
    NULL,
    TRUE,
    And,
    Call,
    Comparison,
    Fails,
    Field,
    NamedConstant,
    Not,
    Or,
    Parameter,
    This,
    Unknown,
    Value,
    unknown,
    walk,
)
from hierarchynet.syntax.parsing import unqualified


def certain_part(when: Value) -> tuple[Value, Certainty]:
    """Without what is unknown: a condition that is enough, or else one that is needed."""
    when = without_implied(when)
    if not _is_vague(when):
        return when, Certainty.EXACTLY
    if (enough := _assuming(when, FALSE)) != FALSE:
        return enough, Certainty.WHENEVER
    return _assuming(when, TRUE), Certainty.POSSIBLY


def checks_of(path: Path) -> Value:
    """What the nearest checks before it made sure of."""
    steps = [s for s in islice(path.steps(), MAX_STEPS) if s.thrown and s.cycle is None]
    return all_of(step.exact for step in reversed(steps))


def thrown_paths(trace: Trace) -> list[Thrown]:
    """Each with its loops left behind. The copies of a `finally` count as one."""
    groups: defaultdict[Hashable, list[Thrown]] = defaultdict(list)
    for each in trace.thrown:
        groups[each.span, each.exception, each.through and id(each)].append(each)
    return [g[0]._replace(path=either([each.path for each in g])) for g in groups.values()]


def throws_of(trace: Trace, graph: Graph) -> tuple[Throws, ...]:
    found = []
    for path, exception, span, message, through in thrown_paths(trace):
        when, given = _condition(path, unqualified(exception))
        when, certainty = certain_part(when)
        if when != FALSE:
            found.append(
                Throws(
                    exception=exception,
                    message=message,
                    through=through,
                    when=when,
                    given=given,
                    certainty=certainty,
                    spans=(span,),
                )
            )
    declared = {unqualified(t.name) for t in graph.member.declared_tags if t.kind == "throws"}
    found += _from_callees(trace, declared, found)
    inexact = {unqualified(e.exception) for e in found if e.certainty is not Certainty.EXACTLY}
    inexact |= trace.perhaps_thrown | {each.exception for each in found if not each.exception}
    if any(isinstance(each.call, Call) or each.declared for each in trace.called.values()):
        inexact |= declared - JDK_UNCHECKED  # a call may be why it is declared
    return tuple(
        replace(each, certainty=Certainty.WHENEVER)
        if each.certainty is Certainty.EXACTLY and inexact & {"", unqualified(each.exception)}
        else each
        for each in sorted(found, key=lambda each: each.spans)
        if can_be_documented(each.exception, graph)
    )


def does_nothing_of(trace: Trace) -> DoesNothing | None:
    idle = [path for end, acted in trace.ends if (path := split(end, acted)[1])]
    if not idle:
        return None
    when, certainty = certain_part(either(idle).when)
    if when == FALSE or certainty is Certainty.POSSIBLY:
        return None
    if when == TRUE and (trace.thrown or trace.called):  # checking or logging is its job
        return None
    spans = tuple(dict.fromkeys(part.span for part in conjuncts(when)))
    return DoesNothing(when=when, given=checks_of(idle[0]), certainty=certainty, spans=spans)


def actions_of(trace: Trace, graph: Graph) -> tuple[Action, ...]:
    groups: defaultdict[Hashable, list[tuple[Path, Action]]] = defaultdict(list)
    for number, (path, action) in enumerate(trace.actions):
        is_copied = graph.is_cleanup(action.span)
        groups[(action.span, _essence(action)) if is_copied else number].append((path, action))
    actions = []
    for key, group in groups.items():
        path, action = group[0]
        if len(group) > 1:
            path = either([each for each, _ in group], position=0)
        tests = conjuncts(without_implied(path.when))
        when = all_of(each for each in tests if not _is_own_success(each, action))
        is_cleanup = not isinstance(key, int)
        actions.append(replace(action, when=when, loops=path.loops, is_cleanup=is_cleanup))
    return tuple(sorted(actions, key=lambda action: action.span[1]))


def _essence(action: Action) -> Hashable:
    """What must be the same in two copies of a `finally` for them to be one action."""
    if isinstance(action, Write):
        return action.operand or action.value
    return action.call.arguments if isinstance(action, Invoke) else None


def _is_own_success(condition: Value, action: Action) -> bool:
    """An action in a `try` block is tried whether the block will fail or not."""
    if not (isinstance(condition, Not) and isinstance(condition.operand, Fails)):
        return False
    return action.span[1] <= condition.operand.span[1]


def _condition(path: Path, exception: str) -> tuple[Value, Value]:
    """As Javadoc's custom is, an earlier check for an unrelated fault goes unsaid."""
    said: list[Value] = []
    given: list[Value] = []
    steps = list(islice(path.steps(), MAX_STEPS))
    for step in steps:
        if step.plain is not TRUE:
            said.append(step.plain)
        if step.thrown <= {exception}:
            continue
        if step.plain is TRUE and (not said or _is_related(step.exact, said)):
            said.append(step.exact)
        else:
            given.append(step.exact)
    if rest := steps[-1].before:
        said.append(rest.when)
        given.append(unknown())
    return all_of(reversed(said)), all_of(reversed(given))


def _is_related(check: Value, said: list[Value]) -> bool:
    tests = (each.operand if isinstance(each, Not) else None for each in conjuncts(check))
    if all(isinstance(each, Comparison) and each.right == NULL for each in tests):
        return False
    is_shared = not set(_variables(check)).isdisjoint(_variables(And(tuple(said))))
    return is_shared and not _is_vague(check)


def _variables(value: Value) -> Iterator[str]:
    for part in walk(value):
        match part:
            case (
                Parameter(name) | NamedConstant(_, name) | Field(This(), name) | Call(This(), name)
            ):
                yield name


def _from_callees(trace: Trace, declared: set[str], found: list[Throws]) -> list[Throws]:
    """A declared exception comes from the calls that declare it too."""
    followed = {(each.spans[0], each.exception) for each in found}
    return [
        Throws(
            exception=exception,
            through=called.call,
            when=_assuming(either([called.path]).when, TRUE),
            certainty=Certainty.POSSIBLY,
            spans=(span,),
        )
        for span, called in trace.called.items()
        for exception in called.declared
        if unqualified(exception) in declared and (span, exception) not in followed
    ]


def _is_vague(value: Value) -> bool:
    return any(isinstance(part, Unknown) for part in walk(value))


def _assuming(condition: Value, answer: Value) -> Value:
    """Puts `answer` in place of each test that has an unknown part."""
    if isinstance(condition, And | Or):
        joined = all_of if isinstance(condition, And) else any_of
        return joined(_assuming(each, answer) for each in condition.operands)
    return answer if _is_vague(condition) else condition
