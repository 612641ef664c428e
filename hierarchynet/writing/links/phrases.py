"""Fits people's words into a new line, and weighs what they add to a name."""

import re

from hierarchynet.text.sentences import NEUTRAL_WORDS
from hierarchynet.text.words import split_identifier, stem
from hierarchynet.writing.notes import Form, form_of, uncapitalized

_DETERMINER = re.compile(
    r"(?i)(?:the|an?|all|any|each|every|some|no|one|either|its|their|our|whether|how|which"
    r"|what|where)\s"
)
_LITERAL = re.compile(r"(?i)`?(?:true|false|null|zero|-?\d[\d.]*)`?(?![\w-])")
_ITSELF = re.compile(r"(?i)`?this`?(?: `?\w+`?)?(?:$|,| for )")
_EMPTY_WORDS = NEUTRAL_WORDS - {"null", "new", "current", "all"} | {"num", "s", "input", "param"}


def has_determiner(text: str) -> bool:
    return bool(_DETERMINER.match(text))


def as_noun_phrase(text: str) -> str | None:
    """What can follow "Returns": "Number of rows" gives "the number of rows"."""
    if _LITERAL.match(text) or _ITSELF.match(text):
        is_clause = re.match(r"\S+ (?:means|is|indicates|will)\b", text)
        return None if is_clause else uncapitalized(text)
    if form_of(text) is not Form.NOUN_PHRASE or not text.isascii():
        return None
    if has_determiner(text):
        return uncapitalized(text) if text[:2] != "A " else f"a{text[1:]}"
    if not re.match(r"`?[A-Za-z]", text):
        return None
    is_name = re.match(r"[A-Z][a-z]+ [A-Z]", text)
    return f"the {text if is_name else uncapitalized(text)}"


def without_type(text: str, type_name: str) -> str:
    """Some start a tag's text with the type, as in "boolean true if it is open"."""
    opening = rf"^`?{re.escape(type_name)}`?(?:[:,]| -)? (?=(?:the|an?|`?true|whether)\b)"
    return re.sub(opening, "", text, flags=re.IGNORECASE)


def as_tag_text(text: str, type_name: str) -> str:
    """It starts in lower case, like the lines around it, unless with the name of its type."""
    text = without_type(text, type_name)
    return text if text.partition(" ")[0] == type_name else uncapitalized(text)


def stems_of(text: str) -> set[str]:
    """Those of the words that mean something, in prose or in a name."""
    return {stem(word) for word in split_identifier(text) if word not in _EMPTY_WORDS}


def covers(text: str, name: str) -> bool:
    """Whether each word of the name is in the text, where `max` is in "maximum"."""
    said = stems_of(text)
    return all(any(each.startswith(word) for each in said) for word in stems_of(name))


def adds_to(text: str, name: str) -> bool:
    return " " in text and not stems_of(text) <= stems_of(name)
