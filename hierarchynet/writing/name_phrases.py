"""Puts names into words, adding nothing that the signature does not say."""

import re
from collections.abc import Sequence

from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.simple_bodies import only_statement, stored_parameter
from hierarchynet.syntax.tag_types import declared_type
from hierarchynet.text.sentences import FUNCTION_WORDS, PREPOSITIONS
from hierarchynet.text.verbs import VERBS, third_person
from hierarchynet.text.words import name_words

LISTED_NAMES = 3
_CLASS = re.compile(r"(?:\w+\.)*(?!Void\b)([A-Z]\w*[a-z]\w*)(?:<[^.]*>)?")
_FIELD_PREFIX = re.compile(r"^m(?=[A-Z])")
_PRODUCING = frozenset("get build calculate compute create find generate make".split())
_QUESTIONS = {"is": "checks whether", "has": "checks for", "can": "checks whether it can"}
_EVENTS = {"on": "handles the", "before": "runs before the", "after": "runs after the"}
_CALLBACK = re.compile(
    r"(?:Runnable|Callable|Consumer|Function|Supplier|Predicate|Operator|Listener|Handler|Callback"
    r"|Hook|Observer|Action|Task)(?:<.*>)?$"
)
_ADDITION = re.compile(r"[\w.]+\.(?:add|register|subscribe|set|push|offer)\w*\((\w+)\);")
_PARTICLES = FUNCTION_WORDS | PREPOSITIONS | {"all", "up", "down", "out", "off", "back", "until"}
_SHORTEST_NOUN = 3


def name_phrase(member: Member) -> str | None:
    """None unless the method's name is a phrase of a known shape."""
    first, *rest = name_words(member.name) or [""]
    if not rest or not member.name.isascii() or not (opening := _opening(member, first, rest[0])):
        return None
    if first in VERBS and rest[0] in ("and", "or") and len(rest) > 1 and rest[1] in VERBS:
        opening, rest = f"{third_person(first)} {rest[0]} {third_person(rest[1])} the", rest[2:]
    if not rest or rest[0] in _PARTICLES or len(rest[0]) == 1:
        opening = opening.removesuffix(" the")
    return " ".join((opening, *rest)) + given(member, rest)


def _opening(member: Member, first: str, second: str) -> str | None:
    kind = class_name(member.return_type)
    if first == "get" and kind and second not in _PARTICLES:  # a number may be only a status
        return "returns the"
    if first in VERBS:
        # In `long startTime()` and `Builder connectTimeout(int)`, the first word is no verb.
        acts = member.return_type == "void" or (_parameters(member) and kind != member.owner)
        return third_person(first) + " the" if acts or first in _PRODUCING else None
    if member.return_type == "boolean" and first in _QUESTIONS:
        return _QUESTIONS[first]
    if kind and first in ("from", "of"):
        return f"returns the `{kind}` for the"
    if member.return_type == "void":
        return None if may_register(member) else _EVENTS.get(first)
    return "converts to" if first == "to" else None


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
    is_fluent = class_name(member.return_type) == member.owner
    return takes_code or is_fluent or bool(class_name(types.get(kept, "")))


def given(member: Member, said: Sequence[str]) -> str:
    """Ends a sentence with the parameters, if they are few and it has not named them."""
    names = _parameters(member)
    if len(names) == 1 and said and said[-1] in PREPOSITIONS:
        return f" the given `{names[0]}`"
    if not 0 < len(names) <= LISTED_NAMES or any({*name_words(n)} & {*said} for n in names):
        return ""
    return f" using the given {listed(names)}"


def listed(names: Sequence[str]) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} and {last}" if others else last


def noun(name: str) -> str | None:
    """None for a name such as `a` or `to`."""
    words = name_words(_FIELD_PREFIX.sub("", name))
    if len("".join(words)) < _SHORTEST_NOUN or words[0] in _PARTICLES or not name.isascii():
        return None
    return " ".join(("the", *words))


def class_name(type_name: str) -> str | None:
    """None for a primitive, an array or a type variable."""
    found = _CLASS.fullmatch(type_name)
    return found[1] if found else None


def _parameters(member: Member) -> list[str]:
    return [tag.name for tag in member.param_tags if tag.name[0] != "<"]
