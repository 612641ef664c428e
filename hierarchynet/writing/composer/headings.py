"""Puts a method's own name into words, adding nothing that the signature does not say."""

import re
from dataclasses import replace

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Action, Invoke, Write
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.simple_bodies import only_statement, stored_parameter
from hierarchynet.syntax.tag_types import declared_type
from hierarchynet.text.verbs import third_person
from hierarchynet.text.words import name_words
from hierarchynet.writing.composer.call_nouns import ALSO_NOUNS, call_noun, inputs
from hierarchynet.writing.composer.clauses import attempt
from hierarchynet.writing.composer.conditions import clause
from hierarchynet.writing.composer.deeds import Deed, call_deed, is_a_means
from hierarchynet.writing.composer.effects import effects_of
from hierarchynet.writing.composer.endings import root_of
from hierarchynet.writing.composer.english import indefinite, plural
from hierarchynet.writing.composer.names import (
    as_noun,
    class_of,
    is_conventional,
    is_cryptic,
    is_verb,
    noun_of,
    type_noun,
    verb_of,
    words_of,
)
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.voice import Method, Voice

_EVENTS = {"on": "handles", "before": "runs before", "after": "runs after"}
_CALLBACK = re.compile(
    r"(?:Runnable|Callable|Consumer|Function|Supplier|Predicate|Operator|Listener|Handler|Callback"
    r"|Hook|Observer|Action|Task)(?:<.*>)?$"
)
_ADDITION = re.compile(r"[\w.]+\.(?:add|register|subscribe|set|push|offer)\w*\((\w+)\);")
_PRODUCING = frozenset("build calculate compute create find generate make".split())
_TESTING = frozenset("check compare test validate verify".split())
_QUESTIONS = frozenset("are can contains has is matches should supports".split())


def heading(voice: Voice) -> str | None:
    """None unless the name is a phrase of a known shape."""
    member = voice.method.member
    if member.is_constructor:
        return f"creates a new `{member.name}`"
    words = words_of(member.name)
    if member.name == "main" and "static" in member.modifiers:
        return "runs the program"
    if words[:1] and words[0] in _EVENTS:
        event = None if len(words) == 2 and is_verb(words[1]) else as_noun(words[1:])
        event = event or (f"{' '.join(words[1:])} event" if words[1:] else None)
        return f"{_EVENTS[words[0]]} the {event}" if event and not may_register(member) else None
    if conversion := _conversion(voice):
        return conversion
    findings = voice.method.findings
    # A method that only answers a question does not do what its name says, as in `showBody`.
    is_question = (
        voice.method.returns_boolean
        and findings.returns
        and not any(
            isinstance(each, Write) or (isinstance(each, Invoke) and _acts(each, member))
            for each in voice.method.actions
        )
    )
    if (deed := own_deed(voice)) and not (is_question and deed.verb not in _TESTING):
        return deed.finite
    return f"returns {result}" if (result := named_result(voice)) else None


def _acts(action: Invoke, member: Member) -> bool:
    """Whether a call is made for its effect, or does what the method's own name says."""
    return action.is_statement or name_words(member.name)[0] in name_words(action.call.name)


def has_a_direction(member: Member) -> bool:
    """Whether its name says from what, or to what, which the body's words might not."""
    words = name_words(member.name)
    return member.name != "toString" and bool({"from", "into", "to"}.intersection(words[:-1]))


def _conversion(voice: Voice) -> str | None:
    """For `milesToKm`, and for `toArray(list)`."""
    member = voice.method.member
    words = name_words(member.name)
    if (
        member.returns_nothing
        or not voice.method.parameter_types
        or (len(voice.method.parameter_types) > 1 and words[:1] == ["to"])
        or is_verb(words[0] if words else "")
    ):
        return None
    if "to" not in words[:-1] or not member.name.isascii() or words[0] in _QUESTIONS:
        return None
    source, target = " ".join(words).split("to " if words[0] == "to" else " to ", 1)
    if voice.method.returns_boolean and source and "bool" not in target:
        return None  # the result is not what it would convert to
    if source:
        return f"converts {source} to {target}"
    given, kind = noun(voice, _own_call(voice).arguments[0]), noun_of(member.name[2:])
    return kind and f"converts {given} to {kind if kind.isupper() else indefinite(kind)}"


def own_deed(voice: Voice) -> Deed | None:
    """What the name says that the method does, if it opens with a verb."""
    member, call = voice.method.member, _own_call(voice)
    if member.is_constructor or (named := verb_of(member.name)) is None or "_" in member.name:
        return None
    verb, particle, rest = named
    if verb == "set" and rest and not particle and _is_no_setter(voice.method):
        return None
    # In `long startTime()` and `Builder connectTimeout(int)`, the first word is no verb.
    is_fluent = class_of(member.return_type) == member.owner and verb not in (
        "add",
        "set",
        "remove",
    )
    acts = (
        member.returns_nothing
        or voice.method.returns_boolean
        or not rest
        or (call.arguments and not is_fluent)
    )
    results = [each.value for each in voice.method.findings.returns]
    is_accessor = all(
        isinstance(each, v.Field) or (isinstance(each, v.Call) and not each.arguments)
        for each in results
    )
    acts = acts or (not call.arguments and not is_accessor)
    if words_of(member.name) == words_of(class_of(member.return_type)):
        return None
    if verb == "get" or not (
        acts or verb in _PRODUCING or verb in ("load", "parse", "read", "fetch")
    ):
        return None
    if rest[:1] in (("and",), ("or",)) and rest[1:] and is_verb(rest[1]):
        thing = as_noun(rest[2:])
        return Deed(verb, f"{rest[0]} {third_person(rest[1])}", f"the {thing}") if thing else None
    is_an_object = type_noun(member.return_type) or class_of(member.return_type) == member.owner
    made = typed_result(voice) if is_an_object else None
    if made and not rest and verb in _PRODUCING:
        given = inputs(voice, call.arguments, noun)
        return Deed(verb, made, f"{'for' if verb == 'find' else 'from'} {given}" if given else "")
    if deed := attempt(call_deed, voice, call):
        return deed if deed.object or deed.rest or member.returns_nothing else None
    if not rest and verb not in ("do", "set") and call.arguments:
        given = inputs(voice, call.arguments, noun)
        return (
            Deed(verb, f"{particle} with {given}".strip())
            if given and verb in ("configure", "connect", "initialize")
            else None
        )
    return None


def _is_no_setter(method: Method) -> bool:
    """Whether it only changes its one argument, or only makes a value from it."""
    if len(method.parameter_types) != 1:
        return False
    effects = effects_of(method)
    if effects:
        return "static" in method.member.modifiers and all(map(_changes_an_argument, effects))
    results = [each.value for each in method.findings.returns]
    return bool(results) and all(
        isinstance(each, v.Call)
        and isinstance(each.receiver, v.TypeName)
        and each.name in ("get", "of", "valueOf")
        for each in results
    )


def _changes_an_argument(action: Action) -> bool:
    if isinstance(action, Invoke) and isinstance(action.call, v.Call):
        return isinstance(root_of(action.call.receiver), v.Parameter)
    return isinstance(action, Write) and isinstance(root_of(action.target), v.Parameter)


def named_result(voice: Voice) -> str | None:
    """What the name says that the method returns."""
    member, call = voice.method.member, _own_call(voice)
    words = words_of(member.name)
    if member.returns_nothing or not words or not is_conventional(member.name):
        return None
    if voice.method.returns_boolean and (words[0] in _QUESTIONS or not is_verb(words[0])):
        is_short = len(call.arguments) < 3 or words[0] not in ("is", "are")
        asked = attempt(clause, voice, call if is_short else replace(call, arguments=()))
        return asked and f"whether {asked}"
    if voice.method.returns_boolean and words[0] == "get":
        asked = attempt(clause, voice, v.Call(v.THIS, "is" + member.name[3:], call.arguments))
        return f"whether {asked}" if asked and " is a" not in asked else None
    if "to" in words[1:-1] and _conversion(voice):
        target = as_noun(words[words.index("to") + 1 :])
        return target and f"the converted {target}"
    if words[0] in ("from", "of") and call.arguments:
        kind, given = type_noun(member.return_type), inputs(voice, call.arguments, noun)
        link = "from" if words[0] == "from" else "for"
        return f"the {kind} {link} {given}" if kind and given else None
    if (
        class_of(member.return_type) == member.owner
        and call.arguments
        and "static" not in member.modifiers
        and words[0] not in ("get", "create", "new")
    ):
        return None
    return attempt(call_noun, voice, replace(call, arguments=_used(voice, call.arguments)), noun)


def _used(voice: Voice, arguments: tuple[v.Value, ...]) -> tuple[v.Value, ...]:
    """Without the parameters that the body never mentions."""
    body = voice.method.member.body
    names = {name for part in body for name in re.findall(r"[\w$]+", text_of(part))}
    is_shown = any(part.type == "block" for part in body)
    return tuple(e for e in arguments if not is_shown or getattr(e, "name", "") in names)


def bare_heading(voice: Voice) -> str:
    """For any name at all."""
    method = voice.method
    member, arguments = method.member, _own_call(voice).arguments
    words = words_of(member.name)
    written = {root_of(each.target) for each in method.actions if isinstance(each, Write)}
    objects = [each for each in arguments if each.type[:1].isupper() and each not in written]
    verb, particle, rest = verb_of(member.name) or ("", "", ())
    acted_on = inputs(voice, objects, noun) if len(objects) <= 1 + bool(written) else None
    is_plain = acted_on and (objects == [arguments[0]] or acted_on.count("`") == 4)
    is_plain = is_plain and not any(map(method.keeps, objects))
    is_plain = is_plain and not any(is_a_means(method, verb, each) for each in objects)
    if acted_on and is_plain and verb not in ("", "get", "set") and not rest:
        return Deed(verb, particle, acted_on).finite
    if shorter := _after_a_prefix(voice):
        return shorter
    given = inputs(voice, arguments, noun)
    is_manner = len(rest) == 1 and (rest[0].endswith("ly") or rest[0] in ("all", "now", "next"))
    is_manner = is_manner and member.returns_nothing
    is_state = 1 < len(rest) <= 3 and rest[-1].endswith("ed") and as_noun(rest[:-1])
    if verb not in ("", "get") and (is_manner or is_state):
        return Deed(verb, particle, " ".join(rest)).finite
    if member.returns_nothing and not verb and [e.type[-5:] for e in arguments] == ["Event"]:
        return f"handles {given}"
    is_fluent = any(each.value == v.THIS for each in method.findings.returns)
    if member.returns_nothing or is_fluent or verb not in ("", "get"):
        return f"runs `{member.name}`" + (f" on {given}" if given else "")
    if words[:1] == ("get",) and (thing := as_noun(_before_a_fallback(words[1:]))):
        return f"returns the {thing}"
    return f"returns {typed_result(voice)}" + (f" for {given}" if given else "")


def _before_a_fallback(words: tuple[str, ...]) -> tuple[str, ...]:
    """The "value" of `getValueOrNull`."""
    return words[: words.index("or")] if "or" in words[1:] else words


def _after_a_prefix(voice: Voice) -> str | None:
    """For `smcGetTemperature` and `safelyReadPage`, whose verb is the second word."""
    member = voice.method.member
    found = re.fullmatch(r"([a-z]+)([A-Z][a-z]+)([A-Z]\w+)", member.name)
    if found is None or (thing := noun_of(found[3])) is None:
        return None
    prefix, verb = found[1], found[2].lower()
    if verb == "get" and not member.returns_nothing and not is_verb(prefix):
        # An `int` may be only a status, as in C.
        return f"{'gets' if member.return_type == 'int' else 'returns'} the {thing}"
    is_a_code = is_cryptic(prefix) or "".join(words_of(prefix)).isupper()
    if is_a_code and is_verb(verb) and verb not in ALSO_NOUNS:
        return f"{third_person(verb)} the {thing}"
    is_adverb = prefix.endswith("ly") and not is_verb(prefix) and is_verb(verb)
    return f"{prefix} {third_person(verb)} the {thing}" if is_adverb else None


def typed_result(voice: Voice) -> str:
    member = voice.method.member
    if kind := type_noun(member.return_type):
        held = re.fullmatch(r"\w*(?:List|Set|Collection|Stream)<(\w+)>", member.return_type)
        items = held and type_noun(held[1])
        return f"{indefinite(kind)} of {plural(items)}" if items else indefinite(kind)
    if member.return_type[:1].isupper() and len(kind := class_of(member.return_type)) > 1:
        return indefinite(f"`{kind}`")
    return f"the result of `{member.name}`"


def may_register(member: Member) -> bool:
    """Whether a method that is named for an event may take code to run then, and not handle it."""
    if member.is_constructor or _EVENTS.keys().isdisjoint(name_words(member.name)[:1]):
        return False
    added = _ADDITION.fullmatch(text_of(only_statement(member)))
    kept = added[1] if added else (stored_parameter(member) or ("", ""))[1]
    types = {
        tag.name: declared_type(member, tag) for tag in member.param_tags if tag.name[0] != "<"
    }
    # A parameter has no plain type if it is a list of arguments, such as `Runnable... hooks`.
    takes_code = any(not each or _CALLBACK.search(each) for each in types.values())
    is_fluent = class_of(member.return_type) == member.owner
    return takes_code or is_fluent or class_of(types.get(kept, ""))[:1].isupper()


def _own_call(voice: Voice) -> v.Call:
    method = voice.method
    arguments = tuple(v.Parameter(name, type=kind) for name, kind in method.parameter_types.items())
    is_static = "static" in method.member.modifiers
    receiver = v.TypeName(method.member.owner) if is_static else v.THIS
    return v.Call(receiver, method.member.name, arguments)
