"""Words a boolean field as "whether …", where its name allows."""

from hierarchynet.writing.declarations import word_lists as english
from hierarchynet.writing.declarations.phrases import (
    indefinite,
    is_noun_phrase,
    is_participle,
    is_plural,
)
from hierarchynet.writing.declarations.variables import Variable

_SWITCHES = english.words("enabled disabled required supported allowed available")
_OPTIONS = english.words(
    """allow disable enable ignore include exclude keep use skip show hide force require compute
    validate verify follow accept prefer reuse generate notify"""
)
_ABILITIES = english.words("supports requires allows uses needs accepts contains")
_QUESTIONS = english.words("is are was has have can should")


def is_flag(variable: Variable) -> bool:
    return str(variable.type) in ("boolean", "Boolean", "AtomicBoolean")


def whether(variable: Variable) -> str | None:
    words = variable.words
    if not words or any(len(word) == 1 for word in words) or not variable.name.isascii():
        return None
    first, *rest = words
    if first == "should" and rest and rest[0] in english.ACTIONS:
        return f"whether to {' '.join(rest)}"
    if (
        first in _OPTIONS
        and rest
        and not is_participle(rest[-1])
        and rest[-1] not in ("set", "flag")
    ):
        return f"whether to {first} {_object(rest)}"
    claim = rest if first in ("is", "are") else words
    if len(claim) > 1 and claim[0] not in _QUESTIONS and is_noun_phrase(claim[:-1]):
        *subject, state = claim
        verb = "are" if is_plural(subject[-1]) else "is"
        if state in _SWITCHES:
            return f"whether {' '.join(subject)} {verb} {state}"
        if state in english.STATES and subject[-1] in english.NOUNS:
            return f"whether the {' '.join(subject)} {verb} {state}"
    has_subject = not variable.is_static and not variable.owner.is_builder
    predicate = _predicate(first, rest) if has_subject else None
    return predicate and f"whether {variable.owner.this} {predicate}"


def _predicate(first: str, rest: list[str]) -> str | None:
    """What the name says of the object that has the field."""
    said = rest if first == "is" else [first, *rest]
    if (len(said) == 1 and said[0] in english.STATES) or said == ["read", "only"]:
        return "is " + "-".join(said)
    if len(said) == 1 and said[0].endswith("able") and len(said[0]) > len("disable"):
        return f"is {said[0]}"
    if first == "has" and rest and is_noun_phrase(rest):
        return f"has {indefinite(' '.join(rest))}"
    if first == "can" and rest and rest[0] in english.ACTIONS:
        return f"can {' '.join(rest)}"
    return f"{first} {' '.join(rest)}" if first in _ABILITIES and rest else None


def _object(words: list[str]) -> str:
    is_counted = words[-1] in english.NOUNS - english.UNCOUNTED and is_noun_phrase(words)
    return " ".join(["the"] * (is_counted and words[0] != "all") + words)
