"""Reads loops and streams as find, filter, map, count, sum and extreme."""

import re
from dataclasses import replace
from typing import NamedTuple

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Action, Invoke, Returns, Write
from hierarchynet.analysis.logic import all_of, conjuncts
from hierarchynet.analysis.rewriting import substituted
from hierarchynet.syntax.statements import run_now
from hierarchynet.writing.composer.clauses import Unsayable, attempt
from hierarchynet.writing.composer.conditions import applied, as_named, relative
from hierarchynet.writing.composer.english import bare, indefinite, is_plural, length, plural
from hierarchynet.writing.composer.nouns import among, element_noun, noun
from hierarchynet.writing.composer.voice import Method, Voice

_COLLECTING = frozenset("collect toArray toList".split())
_SHAPELESS = frozenset("boxed parallel sequential".split())
_BREAKABLE = frozenset(
    "do_statement enhanced_for_statement for_statement switch_expression while_statement".split()
)
_CONTAINERS = re.compile(r"List|Set|Map|Queue|Deque")

_MOST_SOURCE_WORDS = 6


class Selection(NamedTuple):
    """`value` for each `element` of `over` for which `condition` holds."""

    element: v.Value
    over: v.Value | None
    condition: v.Value
    value: v.Value


def depends_on(value: v.Value, loop: v.Loop) -> bool:
    """Whether it can differ from round to round."""
    rounds = (part for part in v.walk(value) if isinstance(part, v.Element | v.Counter | v.Varying))
    return any(part.loop == loop for part in rounds)


def may_stop_early(method: Method, loop: v.Loop, besides: tuple[v.Span, ...] = ()) -> bool:
    """Whether a `break`, or a `return` `besides` those, can keep it from its later elements."""
    statement = method.member.body[0].descendant_for_byte_range(*loop.span)
    if statement is None or statement.type == "method_invocation":
        return False
    nested = [part for child in statement.named_children for part in run_now(child, _BREAKABLE)]
    return any(part.type == "break_statement" for part in nested) or any(
        part.type == "return_statement" or (part.type == "break_statement" and part.named_children)
        for part in run_now(statement)
        if part.byte_range not in besides
    )


def searches_all(method: Method, found: Returns) -> bool:
    """Whether only this result ends the loops around it early."""
    return not any(may_stop_early(method, loop, found.spans) for loop in found.loops)


def as_a_loop(action: Action) -> Action:
    """Reads `items.forEach(item -> call)` as that call in a loop."""
    match action:
        case Invoke(call=v.Call(over, "forEach", (function,)) as call, loops=()):
            if isinstance(over, v.Call) and over.name == "stream" and not over.arguments:
                over = over.receiver
            loop = v.Loop(call.span, over)
            match function:
                case v.Lambda((name,), v.Call() as body):
                    inner = substituted(body, v.Argument(name), v.Element(loop, name))
                case v.MethodReference(v.TypeName(kind), name) if f"<{kind}>" in over.type:
                    inner = v.Call(v.Element(loop, type=kind), name, is_query=False)
                case v.MethodReference(v.This() | v.Field() | v.Parameter() as owner, name):
                    inner = v.Call(owner, name, (v.Element(loop),), is_query=False)
                case _:
                    return action
            is_filtered = isinstance(over, v.Call) and isinstance(over.receiver, v.Call)
            if isinstance(inner, v.Call) and not is_filtered:
                return replace(action, call=inner, loops=(loop,))
    return action


def selection_of(voice: Voice, action: Action, value: v.Value) -> Selection:
    """What a loop's action takes in, leaving out what holds for the whole loop."""
    if len(action.loops) != 1 or (loop := action.loops[0]).over is None:
        raise Unsayable
    if may_stop_early(voice.method, loop):
        raise Unsayable
    tests = tuple(each for each in conjuncts(action.when) if not _is_fixed(each, loop))
    element = as_named(v.Element(loop), v.And((value, *tests)))
    return Selection(element, loop.over, all_of(tests), value)


def picked(voice: Voice, quantifier: str, selection: Selection) -> str:
    """Such as "the name of each user that is active"."""
    element, over, condition, value = selection
    one = among(voice, quantifier, element, over)
    if condition != v.TRUE:
        one += " " + relative(
            voice,
            element,
            condition,
            many=" of the given " in one and is_plural(one.split(" of ", 1)[1]),
        )
    with voice.calling(element, one):
        phrase = noun(voice, value)
        if not voice.mentions[element] or (condition != v.TRUE and not phrase.endswith(one)):
            raise Unsayable
    return phrase


def first_found(voice: Voice, returns: Returns) -> str:
    """What a `return` inside a loop gives."""
    if len(returns.loops) != 1 or (loop := returns.loops[0]).over is None:
        raise Unsayable
    if not searches_all(voice.method, returns):
        raise Unsayable
    tests = []
    for each in conjuncts(returns.when):
        inner = each.condition if isinstance(each, v.Some) and each.loop == loop else each
        tests += [test for test in conjuncts(inner) if not _is_fixed(test, loop)]
    if not tests:
        raise Unsayable
    element = as_named(v.Element(loop), v.And((returns.value, *tests)))
    is_index = isinstance(returns.value, v.Counter)
    selection = Selection(
        element, loop.over, all_of(tuple(tests)), element if is_index else returns.value
    )
    return "the index of " * is_index + picked(voice, "the first", selection)


def accumulated(voice: Voice, total: v.Varying) -> str:
    """What a local holds after a loop has added to it."""
    writes = [
        each for each in voice.method.actions if isinstance(each, Write) and each.target == total
    ]
    if len(writes) != 1:
        raise Unsayable
    write, initial = writes[0], total.initial
    is_from_zero = isinstance(initial, v.Constant) and re.fullmatch(
        r"0(\.0)?[LlFfDd]?", initial.text
    )
    if write.operator == "+" and write.operand and is_from_zero:
        selection = selection_of(voice, write, write.operand)
        if write.operand == v.Constant("1"):
            return _counted(voice, selection)
        return _total(voice, selection)
    match write.value:
        case v.Call(v.TypeName("Math"), "max" | "min" as name, (a, b)) if total in (a, b):
            extreme = "largest" if name == "max" else "smallest"
            return _total(voice, selection_of(voice, write, b if a == total else a), extreme)
    raise Unsayable


def collected(voice: Voice, new: v.New) -> str:
    """What a new collection holds after one loop has filled it."""
    container = _CONTAINERS.search(new.name)
    fillings = changes_to(voice, new)
    if (
        not container
        or len(fillings) != 1
        or any(each.type not in ("", "int") for each in new.arguments)
    ):
        raise Unsayable
    calls = (each.call for each in voice.method.actions if isinstance(each, Invoke))
    if any(new in each.arguments and each.name[:12] != "unmodifiable" for each in calls):
        raise Unsayable  # a helper may add to it too
    action, call = fillings[0]
    kind = container[0].lower()
    if call.name in ("add", "addAll") and len(call.arguments) == 1:
        return _gathered(voice, kind, selection_of(voice, action, call.arguments[0]))
    if call.name == "put" and len(call.arguments) == 2:
        selection = selection_of(voice, action, call.arguments[0])
        keys = picked(voice, "each", selection)
        with voice.calling(selection.element, "it"):
            value = attempt(noun, voice, call.arguments[1])
        return f"a map from {keys} to {value}" if value else f"a map with an entry for {keys}"
    raise Unsayable


def is_container(new: v.New) -> bool:
    return bool(_CONTAINERS.search(new.name))


def sources_of(voice: Voice, new: v.New) -> str | None:
    """What the one outermost loop that fills an object goes through."""
    fillings = [action.loops[:1] for action, call in changes_to(voice, new)]
    if len(set(fillings)) != 1 or not fillings[0] or (over := fillings[0][0].over) is None:
        return None
    source = None if isinstance(over, v.New) else attempt(noun, voice, over)
    return source if source and length(source) <= _MOST_SOURCE_WORDS else None


def changes_to(voice: Voice, target: v.Value) -> list[tuple[Invoke, v.Call]]:
    """The calls on an object, those chained to one another too."""
    calls = ((each, each.call) for each in voice.method.actions if isinstance(each, Invoke))
    return [
        (action, call)
        for action, call in calls
        if isinstance(call, v.Call) and chain_start(call) == target
    ]


def chain_start(call: v.Call) -> v.Value:
    receiver = call.receiver
    while isinstance(receiver, v.Call) and not receiver.is_query:
        receiver = receiver.receiver
    return receiver


def streamed(voice: Voice, call: v.Call) -> str:
    """What a stream's last call gives."""
    selection = _pipeline(call.receiver)
    if call.name in _COLLECTING:
        collector = call.arguments[0] if call.arguments else None
        name = collector.name if isinstance(collector, v.Call) else call.name
        if name == "joining":
            return f"a string that joins {picked(voice, 'each', selection)}"
        if not (kind := re.fullmatch("to(?:Unmodifiable)?(List|Set|Array)", name)):
            raise Unsayable
        return _gathered(voice, kind[1].lower(), selection)
    if call.name == "count":
        return _counted(voice, selection)
    if call.name == "sum":
        return _total(voice, selection)
    if call.name in ("findFirst", "findAny") and selection.condition != v.TRUE:
        return picked(voice, "the first" if call.name == "findFirst" else "any", selection)
    raise Unsayable


def _pipeline(stream: v.Value) -> Selection:
    """Takes filters, and then at most one map."""
    stages = []
    while isinstance(stream, v.Call) and stream.name != "stream":
        stages.append(stream)
        stream = stream.receiver
    if not isinstance(stream, v.Call) or len(stream.arguments) > 1:
        raise Unsayable
    over = stream.arguments[0] if stream.arguments else stream.receiver
    element: v.Value = v.Argument("")
    tests: list[v.Value] = []
    value = None
    for stage in reversed(stages):
        if stage.name in _SHAPELESS:
            continue
        if (
            value
            or len(stage.arguments) != 1
            or not re.fullmatch(r"filter|map(To\w+)?", stage.name)
        ):
            raise Unsayable
        argument, result = applied(stage.arguments[0], element if tests else None)
        if tests and argument != element:
            raise Unsayable
        element = argument
        if stage.name == "filter":
            tests += conjuncts(result)
        else:
            value = result
    return Selection(element, over, all_of(tuple(tests)), value or element)


def _is_fixed(test: v.Value, loop: v.Loop) -> bool:
    return v.is_known(test) and not depends_on(test, loop)


def _gathered(voice: Voice, kind: str, selection: Selection) -> str:
    if selection.value == selection.element:
        return f"{indefinite(kind)} of {_those(voice, selection)}"
    return f"{indefinite(kind)} with {picked(voice, 'each', selection)}"


def _those(voice: Voice, selection: Selection) -> str:
    """Such as "the users that are active"."""
    element, over, condition, _ = selection
    if over is None:
        raise Unsayable
    whole = noun(voice, over)
    if not is_plural(whole):
        whole = f"the {plural(element_noun(voice, element, over))} in {whole}"
    return whole if condition == v.TRUE else f"{whole} {relative(voice, element, condition, True)}"


def _counted(voice: Voice, selection: Selection) -> str:
    return f"the number of {_those(voice, selection).removeprefix('the ')}"


def _total(voice: Voice, selection: Selection, extreme: str = "") -> str:
    if selection.value == selection.element:
        return f"the {extreme or 'sum'} of {_those(voice, selection)}"
    with voice.calling(selection.element, "it"):
        each = noun(voice, selection.value)
    if not each.startswith("its "):
        raise Unsayable
    return (
        f"the {extreme or 'total'} {bare(each.removeprefix('its '))} of {_those(voice, selection)}"
    )
