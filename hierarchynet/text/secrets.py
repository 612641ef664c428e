"""Decides which values and notes a comment may repeat. Only harmless forms pass."""

import re
from collections.abc import Iterable

from hierarchynet.text.words import split_identifier

_LONGEST = 200  # characters
_SECRET_WORD = re.compile(
    r"pass(?:w|phrase|code|(?:es)?$)|pwd|^pws?$|secret|credential|^creds?$|tokens?$|^o?auth$"
    r"|authorization|bearer|^salt|^pepper|^pins?$|^iv$|^otp$|^psk$|nonce|cookie|signature|keys?$"
    r"|licen[cs]e|webhook|^dsn$|^hmac$|^logins?$|^digest$|^seed$|^jwt$|^sk$"
)
_KEY_MAKERS = frozenset(
    "access aes api app cipher client crypto encryption master private signing".split()
)
# A name that ends in one of these is about a secret, and does not hold one.
_MEASURES = frozenset(
    """age attempts bits bytes count index interval iterations length lifetime limit offset size
    retries time timeout version""".split()
)
_SETTING_NAME = re.compile(r"[a-z][a-zA-Z]*(?:\.[a-zA-Z_-]+)+")
_PUNCTUATION = re.compile(r"[\W_]{0,3}")

_STANDARD = r"(?i:(?:utf|sha|md|ipv|tlsv?|http|base|u?int|float|aes|pkcs|[hvw])\d{1,3}|log4j)"
_WORD = rf"(?:{_STANDARD}|[A-Z][a-z]|[A-Z]{{1,16}}+|[a-z]|\d{{1,4}})"
_HUMP = r"[A-Z]{0,6}[a-z]{2,16}+"
_CAMEL = rf"{_HUMP}(?:(?:By|In|Of|On|To)?(?=[A-Z]){_HUMP})*+(?:[A-Z][a-z]|[A-Z]{{0,6}})"
_PART = rf"(?>(?:{_CAMEL}|{_WORD})(?![^\W_]))"
_NAME = rf"[./_-]{{0,2}}{_PART}(?:[./_+-]{_PART})*+[./_-]?"
_HARMLESS = re.compile(
    rf"""(?x) {_NAME} [:=]?
    | \ ?{_NAME} (?:[,:;]?\ {_NAME})++ [:!?]?\ ?
    | (?:[a-z]+://)? {_NAME} (?::\d{{2,5}}(?=/)|(?<=localhost):\d{{2,5}})? (?:{_NAME})? \#?
    | (?: [\W_] | (?>([^\W_])\1*+[^\W_]?)(?![^\W_]) )*+  # a format or a regular expression
    """
)
_NUMBERED_WORD = re.compile(rf"(?!{_STANDARD}$)[^\W\d_]+[._-]?\d+")
_ISSUED = re.compile(r"(?i)(?:xox\w|[spr]k|gh\w|glpat|basic)[-_ ]")
_GIVES_VALUE = re.compile(
    r"(?i)[\d\"`=:]|(?<!\w)'|\b(?:defaults?|is|was|use|try|e\.g|i\.e|like|currently|usually|as)\b"
)
_TELLS_SECRET = re.compile(
    r"(?i)(?:passw\w*|pwd|secret|token|key|login)(?: is |\s*[=:]\s*| )(?:[\"']|[a-z]+\d)"
    r"|(?:passw\w*|pwd|secret)\s*[=:]|\w[:/][^\s/@]+@\w"
)


def may_repeat_string(value: str, names: Iterable[str] = ()) -> bool:
    """`value` has no quotes. `names` are those around it: its variable, type, method or callee."""
    if _PUNCTUATION.fullmatch(value):
        return True
    if len(value) > _LONGEST or not _HARMLESS.fullmatch(value) or _ISSUED.match(value):
        return False
    is_setting = _SETTING_NAME.fullmatch(value) is not None
    if any(_marks(name) and not (is_setting and _names_a_setting(name)) for name in names):
        return False
    is_about_a_secret = " " in value and bool(_marks(value) - {"key", "keys"})
    is_numbered = _NUMBERED_WORD.fullmatch(value) and not value.isupper()
    return not is_about_a_secret and not is_numbered


def may_repeat_number(names: Iterable[str]) -> bool:
    """`PIN` holds a secret, and `KEY_LENGTH` does not. The nearest name comes first."""
    names = list(names)
    return not any(map(_marks, names)) or _is_measure(names[0])


def may_repeat_note(note: str, names: Iterable[str]) -> bool:
    """A note on a secret may say what it is for, but nothing that could be its value."""
    is_secret = not may_repeat_number(names)
    return not _TELLS_SECRET.search(note) and not (is_secret and _GIVES_VALUE.search(note))


def _marks(name: str) -> set[str]:
    return {
        word for word in split_identifier(name) if _SECRET_WORD.search(word.rstrip("0123456789"))
    }


def _is_measure(name: str) -> bool:
    return not _MEASURES.isdisjoint(split_identifier(name)[-1:])


def _names_a_setting(name: str) -> bool:
    """As `TIMEOUT_KEY` does, and `API_KEY` does not."""
    words = split_identifier(name)
    return _marks(name) <= {"key", "keys"} and len(words) > 1 and _KEY_MAKERS.isdisjoint(words)
