"""Candidates for `@param`, from how the body uses each argument."""

import re
from collections.abc import Iterator

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Action, Invoke, Write
from hierarchynet.analysis.logic import conjuncts
from hierarchynet.writing.composer.call_nouns import is_own
from hierarchynet.writing.composer.clauses import Candidate, Clause, Unsayable, attempt, line
from hierarchynet.writing.composer.conditions import clause
from hierarchynet.writing.composer.effects import deed_of, effects_of
from hierarchynet.writing.composer.endings import root_of
from hierarchynet.writing.composer.english import PREPOSITIONS, is_adjective, length, listed
from hierarchynet.writing.composer.headings import own_deed
from hierarchynet.writing.composer.names import (
    as_noun,
    class_of,
    noun_of,
    variable_noun,
    verb_of,
    words_of,
)
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.voice import Method, Voice

_GAP = "§"  # stands for the parameter in a phrase that is then turned round
_TYPE_ROLES = {"E": "elements", "K": "keys", "V": "values"}
_MOST_READ = 12


def parameter_lines(voice: Voice, name: str) -> Iterator[Candidate]:
    method = voice.method
    if name.startswith("<"):
        yield line(_type_parameter(method, name[1:-1]), source="name")
        return
    parameter = v.Parameter(name)
    is_flag = method.parameter_types.get(name) in ("boolean", "Boolean")
    lines = list(_flag(voice, parameter) if is_flag else _thing(voice, parameter))
    nullness = (each for each in method.findings.nullness if each.parameter == name)
    endings = [Clause(", or `null`", (each.span,)) for each in nullness if each.is_nullable]
    yield from (each.ending_in(*endings[:1]) for each in lines)


def _thing(voice: Voice, parameter: v.Parameter) -> Iterator[Candidate]:
    method = voice.method
    declared = method.parameter_types.get(parameter.name, "")
    kind = variable_noun(parameter.name, declared)
    named = kind if words_of(parameter.name) and len(parameter.name) > 2 else None
    named = named if kind != variable_noun("", declared) or noun_of(parameter.name) else None
    named = named or _loose_noun(parameter.name)
    head = f"the {named or kind or 'value'}"
    for write in method.actions:
        match write:
            case Write(target=v.Field(v.THIS, field), operator="") if write.value == parameter:
                kept = noun_of(field) or named or f"value of `{field}`"
                is_new = not method.member.is_constructor and not kept.startswith(("new", "number"))
                yield line(f"the {'new ' * is_new}{kept}", [write.span])
                return
    with voice.calling(parameter, _GAP, _GAP):
        deed = own_deed(voice)
        if deed and (role := _turned(deed.infinitive)):
            yield line(f"{head} {role}", source="name")
        for action in effects_of(method)[:_MOST_READ]:
            is_plain = not action.loops and _takes(action, parameter)
            deed = attempt(deed_of, voice, action) if is_plain else None
            if deed and deed.verb != "call" and (role := _turned(deed.infinitive)):
                is_circular = head.split()[-1] in role
                yield line(f"{head} {f'to {deed.verb}' if is_circular else role}", [action.span])
                break
    if role_in_result := attempt(_role_in_the_result, voice, parameter):
        yield line(f"{head} {role_in_result.text}", role_in_result.spans)
    if named:
        yield line(head, source="name")
    elif use := attempt(_use, voice, parameter, head):
        yield Candidate((use,))
    else:
        is_vague = head == "the value" or _shares_its_type(method, declared)
        yield line(f"{head} `{parameter.name}`" if is_vague else head, source="last resort")


def _takes(action: Action, parameter: v.Value) -> bool:
    if isinstance(action, Write):
        return parameter in (action.operand, action.value, root_of(action.target))
    return isinstance(action, Invoke) and any(
        parameter in (part, *part.parts[1:]) for part in action.call.parts
    )


def _turned(phrase: str) -> str | None:
    """Turns "add § to the index" into "to add to the index", and "write to §" likewise."""
    before, gap, after = phrase.partition(f" {_GAP}")
    if gap and not after and before.endswith(" by") and length(before) <= 9:
        return f"by which to {before.removesuffix(' by')}"
    if not gap or _GAP in after or after.startswith(("'", ",", " and")) or length(phrase) > 8:
        return None
    is_object = length(before) == 1 or (
        before.split()[1] in ("up", "down", "out") and length(before) == 2
    )
    if is_object:
        return f"to {before}{after if length(after) <= 4 else ''}"
    if after or before.split()[-1] not in ("to", "from", "in", "into") or before.startswith("set"):
        return None
    return f"to {before}"


def _role_in_the_result(voice: Voice, parameter: v.Value) -> Clause:
    returns = voice.method.findings.returns
    for each in returns:
        match each.value:
            case v.Call(receiver, "get" | "containsKey" | "contains", (key,)) if key == parameter:
                if not is_own(receiver) and parameter.type != "int" and key.type != "int":
                    return Clause(
                        f"to look {'for' if each.value.name == 'contains' else 'up'}", each.spans
                    )
    raise Unsayable


def _use(voice: Voice, parameter: v.Parameter, head: str) -> Clause:
    """For a name that says nothing: where its value goes."""
    method = voice.method
    for action in method.actions:
        if isinstance(action, Write) and root_of(action.target) == parameter:
            return Clause(f"{head} to write to", (action.span,))
    values: list[v.Value] = [each.call for each in effects_of(method) if isinstance(each, Invoke)]
    values += [each.value for each in method.findings.returns]
    values += [each.value for each in method.actions if isinstance(each, Write)]
    for part in (part for value in values[:_MOST_READ] for part in v.walk(value)):
        if isinstance(part, v.Item) and part.index == parameter:
            return Clause(f"the index into {noun(voice, part.array)}", (part.span,))
        if isinstance(part, v.Item) and root_of(part) == parameter:
            return Clause(f"{head} to read from", (part.span,))
        if isinstance(part, v.Call | v.New) and parameter in part.arguments:
            is_telling = not part.name.islower() and not re.match("assert|check", part.name)
            if is_telling and part.name != method.member.name and "]" not in part.name:
                return Clause(f"{head} to pass to `{class_of(part.name)}`", (part.span,))
    raise Unsayable


def _flag(voice: Voice, parameter: v.Parameter) -> Iterator[Candidate]:
    method = voice.method
    decided = [each for each in effects_of(method) if parameter in conjuncts(each.when)]
    if 0 < len(decided) <= 2 and not any(each.loops for each in decided):
        deeds = [attempt(deed_of, voice, each) for each in decided]
        phrases = [each.infinitive for each in deeds if each and each.verb != "call"]
        if len(phrases) == len(decided) and not any(
            v.Not(parameter) in conjuncts(e.when) for e in method.actions
        ):
            yield line(f"whether to {listed(phrases)}", [each.span for each in decided])
    names = [parameter.name]
    if method.member.name.startswith("set") and len(method.parameter_types) == 1:
        names.insert(0, method.member.name[3:])
    for name in names:
        if meaning := _meaning(voice, name):
            yield line(meaning, source="name")
            return
    words = " ".join(words_of(names[0])) or f"`{parameter.name}`"
    yield line(f"`true` for {words}", source="last resort")


def _meaning(voice: Voice, name: str) -> str | None:
    """What a flag's name asks: `closeStream` is "whether to close the stream"."""
    words = words_of(name)
    if words[:1] == ("should",):
        name, words = name[len("should") :], words[1:]
    if words and not (is_adjective(words[-1]) and len(words) > 1) and (named := verb_of(name)):
        verb, particle, rest = named
        article = "the" if as_noun(rest) and rest[0] not in PREPOSITIONS else ""
        return " ".join(filter(None, ("whether to", verb, particle, article, *rest)))
    if len(words) == 1 or (words[:1] == ("is",) and len(words) == 2):
        return f"whether it is {words[-1]}" if is_adjective(words[-1]) else None
    asked = attempt(clause, voice, v.Field(v.THIS, name))
    return (
        f"whether {asked.replace(voice.method.this, 'it')}" if asked and "`" not in asked else None
    )


def _type_parameter(method: Method, name: str) -> str:
    mention = re.compile(rf"\b{re.escape(name)}\b")
    for parameter, declared in method.parameter_types.items():
        if declared == name:
            words = noun_of(parameter)
            return f"the type of the {words}" if words else f"the type of `{parameter}`"
    if method.member.return_type == name:
        return "the type of the result"
    if name in _TYPE_ROLES:
        return f"the type of the {_TYPE_ROLES[name]}"
    for parameter, declared in method.parameter_types.items():
        if mention.search(declared):
            return f"the type argument of `{parameter}`"
    if mention.search(method.member.return_type):
        return "the type argument of the result"
    return f"the type `{name}`"


def _loose_noun(name: str) -> str | None:
    """For `indexA` and `x0`, whose letters stay as they are."""
    found = re.fullmatch(r"([a-z]{3,}(?:[A-Z][a-z]+)*)([A-Z]\d*|\d+)", name)
    stem = found and noun_of(found[1])
    return f"{stem} {found[2]}" if found and stem else None


def _shares_its_type(method: Method, declared: str) -> bool:
    return list(method.parameter_types.values()).count(declared) > 1
