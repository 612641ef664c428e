"""Says where an argument goes, for a parameter whose name says nothing."""

import re
from collections.abc import Iterator
from itertools import islice

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Action, Invoke, Write
from hierarchynet.writing.composer.clauses import Clause, Unsayable, attempt
from hierarchynet.writing.composer.effects import effects_of
from hierarchynet.writing.composer.endings import root_of
from hierarchynet.writing.composer.names import class_of
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.voice import Method, Voice

_MOST_READ = 400  # parts of values
_CHECK = re.compile("assert|check|require")
_MUTE = frozenset("accept add append apply equals get of put set super this with".split())
_OPERANDS = {"*": "to multiply by", "/": "to divide by", "+": "to add", "-": "to subtract"}


def use_of(voice: Voice, parameter: v.Parameter, head: str) -> Clause:
    method = voice.method
    writes = [each for each in method.actions if isinstance(each, Write)]
    # An object can also be changed by a call, or through a name that the analysis lost.
    may_change = any(
        isinstance(each, Invoke) and mentions(each, parameter) and not _CHECK.match(each.call.name)
        for each in method.actions
    ) or any(not isinstance(root_of(e.target), v.Parameter | v.This | v.Varying) for e in writes)
    is_number = method.parameter_types.get(parameter.name, "").isalpha() and head == "the value"
    for part in _parts(method):
        if isinstance(part, v.Item) and part.index == parameter:
            if array := attempt(noun, voice, part.array):
                return Clause(f"the index into {array}", (part.span,))
        elif isinstance(part, v.Item | v.Field) and root_of(part) == parameter and not may_change:
            return Clause(f"{head} to read from", (part.span,))
    if is_number and (role := _only_operand(method, parameter)):
        return role._replace(text=f"{head} {role.text}")
    return passed_on(voice, parameter, head)


def written_to(method: Method, parameter: v.Parameter, head: str) -> Clause:
    for each in method.actions:
        if isinstance(each, Write) and root_of(each.target) == parameter:
            if isinstance(each.target, v.Field) and each.value == v.NULL:
                continue  # it is only detached from something
            return Clause(f"{head} to write to", (each.span,))
    raise Unsayable


def passed_on(voice: Voice, parameter: v.Parameter, head: str) -> Clause:
    own = voice.method.member.name
    for part in _parts(voice.method):
        if isinstance(part, v.Call | v.New) and parameter in part.arguments:
            name = callee_name(part)
            if (
                name != own
                and name not in _MUTE
                and not _CHECK.match(part.name)
                and "]" not in name
            ):
                return Clause(f"{head} to pass to `{name}`", (part.span,))
    raise Unsayable


def callee_name(call: v.Call | v.New) -> str:
    """With its class, if it is static."""
    if isinstance(call, v.Call) and isinstance(call.receiver, v.TypeName):
        return f"{class_of(call.receiver.name)}.{call.name}"
    return class_of(call.name)


def mentions(action: Action, parameter: v.Value) -> bool:
    return any(parameter in v.walk(each) for each in _values(action))


def _only_operand(method: Method, parameter: v.Value) -> Clause | None:
    """Where all that is done with it is one kind of arithmetic, and that is the last step."""
    outcomes = [each.value for each in method.findings.returns]
    outcomes += [each.value for each in method.actions if isinstance(each, Write)]
    users = [part for part in _parts(method) if parameter in part.parts]
    roles = {
        _OPERANDS.get(each.operator)
        if isinstance(each, v.Operation)
        and each in outcomes
        and each.parts[1:]
        and (each.operator == "*" or each.parts[0] != parameter)
        else None
        for each in users
    }
    role = roles.pop() if len(roles) == 1 else None
    return Clause(role, (users[0].span,)) if role else None


def _values(action: Action) -> tuple[v.Value, ...]:
    if isinstance(action, Write):
        return action.value, action.target
    return (action.call,) if isinstance(action, Invoke) else ()


def _parts(method: Method) -> Iterator[v.Value]:
    values: list[v.Value] = [each.call for each in effects_of(method) if isinstance(each, Invoke)]
    values += [each.value for each in method.findings.returns]
    values += [value for each in method.actions for value in _values(each)]
    values += [each.when for each in method.findings.returns]
    return islice((part for value in values for part in v.walk(value)), _MOST_READ)
