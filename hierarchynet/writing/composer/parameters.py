"""Candidates for `@param`, from how the body uses each argument."""

import re
from collections.abc import Iterator

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Action, Invoke, Write
from hierarchynet.analysis.logic import conjuncts
from hierarchynet.text.words import stem
from hierarchynet.writing.composer.call_nouns import is_own
from hierarchynet.writing.composer.clauses import Candidate, Clause, Unsayable, attempt, line
from hierarchynet.writing.composer.effects import deed_of, effects_of
from hierarchynet.writing.composer.english import length
from hierarchynet.writing.composer.flags import flag_lines
from hierarchynet.writing.composer.headings import own_deed
from hierarchynet.writing.composer.names import (
    class_of,
    is_verb,
    noun_of,
    type_noun,
    variable_noun,
    verb_of,
    words_of,
)
from hierarchynet.writing.composer.uses import mentions, use_of, written_to
from hierarchynet.writing.composer.voice import Method, Voice

_GAP = "§"  # stands for the parameter in a phrase that is then turned round
# `send(host)` and `write(stream)` move something else, to or from a place.
_MOVING = frozenset(
    "decode deserialize dump encode load parse print read save send serialize store write".split()
)
_PLACES = frozenset(
    """address archive buffer builder channel connection context destination host output parser
    reader session socket stream target writer""".split()
)
_SETTINGS = frozenset("charset encoding format hints level mode options version".split())
_WALKING = frozenset("accept filter iterate scan traverse visit walk".split())
_AGENTS = frozenset("callback consumer function handler listener predicate visitor".split())
_ON_DISK = re.compile("CharSequence|Dir(?!ection)|File|Folder|Path|Resource|String|UR[IL]")
# Libraries of geometry mark a type's precision with a letter or two.
_MARKED_TYPE = re.compile(r"(?:Circle|Color|Plane|Quaternion|Rectangle|Sphere)(?:[dfi]c?|c)$")
_TYPE_ROLES = {"E": "elements", "K": "keys", "V": "values"}


def parameter_lines(voice: Voice, name: str) -> Iterator[Candidate]:
    method = voice.method
    if name.startswith("<"):
        yield line(_type_parameter(method, name[1:-1]), source="name")
        return
    parameter = v.Parameter(name)
    is_flag = method.parameter_types.get(name) in ("boolean", "Boolean")
    lines = list(flag_lines(voice, parameter) if is_flag else _thing(voice, parameter))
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
    if not named and declared[:1].isupper() and len(class_of(declared)) > 2:
        kind = type_noun(declared) or f"`{class_of(declared)}`"  # a part of its name may mislead
    kind = kind or type_noun(declared)
    if not named and _MARKED_TYPE.search(declared):
        kind = f"`{class_of(declared)}`"
    head = f"the {named or kind or 'value'}"
    if _may_be_a_direction(parameter.name, declared):
        yield line(f"the value `{parameter.name}`", source="last resort")
        return
    for write in method.actions:
        match write:
            case Write(target=v.Field(v.THIS, field), operator="") if write.value == parameter:
                if _is_one_of_its_fates(method, write, parameter) and field != parameter.name:
                    continue
                kept = noun_of(field) or named or f"value of `{field}`"
                is_new = not method.member.is_constructor and not kept.startswith(("new", "number"))
                yield line(f"the {'new ' * is_new}{kept}", [write.span])
                return
    if method.member.name == "main" and list(method.parameter_types) == ["args"]:
        yield line("the command line arguments", source="name")
        return
    if role_in_name := _role_in_the_name(parameter.name):
        yield line(role_in_name, source="name")
        return
    if written := attempt(written_to, method, parameter, head):
        yield Candidate((written,))
        return
    with voice.calling(parameter, _GAP, _GAP):
        deed = own_deed(voice) if _is_the_object(method, parameter.name, head) else None
        if deed and (role := _turned(deed.infinitive)) and _can_undergo(head, deed.verb):
            yield line(f"{head} {role}", source="name")
        action = _only_action(method, parameter)
        deed = attempt(deed_of, voice, action) if action else None
        is_worded = (
            deed and deed.verb != "call" and " to " not in head and _can_undergo(head, deed.verb)
        )
        if action and deed and is_worded and (role := _turned(deed.infinitive)):
            is_circular = head.split()[-1] in role
            if not is_circular or deed.object == _GAP:
                yield line(f"{head} {f'to {deed.verb}' if is_circular else role}", [action.span])
    if role_in_result := attempt(_role_in_the_result, voice, parameter):
        yield line(f"{head} {role_in_result.text}", role_in_result.spans)
    if named:
        yield line(head, source="name")
    elif use := attempt(use_of, voice, parameter, head):
        yield Candidate((use,))
    else:
        is_vague = head == "the value" or (_shares_its_type(method, declared) and "`" not in head)
        yield line(f"{head} `{parameter.name}`" if is_vague else head, source="last resort")


def _may_be_a_direction(name: str, declared: str) -> bool:
    """`dir` is a directory only if its type can hold one."""
    return name == "dir" and not _ON_DISK.search(declared)


def _is_one_of_its_fates(method: Method, write: Write, parameter: v.Parameter) -> bool:
    """Whether it is stored only if it beats the old value, or goes elsewhere in other cases."""
    if write.when == v.TRUE:
        return False
    is_a_record = any(
        isinstance(test, v.Comparison)
        and test.relation not in ("==", "!=")
        and parameter in test.parts
        and any(isinstance(each, v.Field) and each == write.target for each in test.parts)
        for test in v.walk(write.when)
    )
    tests = set(conjuncts(write.when))
    return is_a_record or any(
        mentions(each, parameter)
        and each.when != v.TRUE
        and not tests.issubset(conjuncts(each.when))
        for each in effects_of(method)
    )


def _role_in_the_name(name: str) -> str | None:
    """For `listToCopyFrom`."""
    found = re.fullmatch(r"(\w+)To([A-Z][a-z]+)(From|In|Into|To|With)", name)
    thing = found and is_verb(found[2].lower()) and noun_of(found[1])
    return f"the {thing} to {found[2].lower()} {found[3].lower()}" if found and thing else None


def _can_undergo(head: str, verb: str) -> bool:
    """A visitor does the visiting, a version tells how to encode, and an input is not computed."""
    last = head.split()[-1].lower()
    return not (
        _repeats(head, verb)
        or verb in ("calculate", "compute")
        or (verb in _WALKING and last in _AGENTS)
        or (verb in ("decode", "encode") and last in _SETTINGS)
    )


def _is_the_object(method: Method, name: str, head: str) -> bool:
    """Whether the method's verb acts on it: the name says so, or there is no other object."""
    verb, _, rest = verb_of(method.member.name) or ("", "", ())
    objects = [
        each
        for each, kind in method.parameter_types.items()
        if not kind.isalpha() or kind[:1].isupper()
    ]
    if verb in ("change", "replace", "reset", "switch", "update") and rest:
        return False  # it may be the new one
    named, own = ([stem(word.lower()) for word in words] for words in (rest, head.split()))
    if named and set(named) <= set(own):
        return True
    if verb in ("assert", "query", "set", "wrap") or " to " in head:
        return False
    if verb in _MOVING and head.split()[-1].lower() in _PLACES:
        return False
    return objects == [name] and named[-1:] in ([], own[-1:])


def _only_action(method: Method, parameter: v.Value) -> Action | None:
    """One of several uses, or one that only some calls make, is not what an argument is for."""
    uses = [each for each in method.actions if mentions(each, parameter)]
    if len(uses) != 1 or uses[0].loops or uses[0] not in effects_of(method):
        return None
    if any(parameter in v.walk(each.value) for each in method.findings.returns):
        is_returned = isinstance(uses[0], Invoke) and not uses[0].is_statement
        if not is_returned:
            return None
    guards = v.TRUE, v.Not(v.Comparison(parameter, "==", v.NULL))
    match uses[0]:
        case Write(operand=operand, value=value) if parameter in (operand, value):
            return uses[0]
        case Invoke(call=call, when=when) if parameter in call.parts and when in guards:
            return uses[0]
    return None


def _repeats(head: str, verb: str) -> bool:
    """As "the binding to bind" would."""
    return any(word.startswith(verb.removesuffix("e")) for word in head.split()[1:])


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
        is_brief = length(after) <= 4 and not after.startswith((" using", " with"))
        return f"to {before}{after * is_brief}"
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
