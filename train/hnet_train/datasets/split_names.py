"""Guesses the names in code whose identifiers were split into lower-case words.

`log record record = new log record ( )` does not say where the type ends, and `return value` can be
one name. The guesses keep every word in order, and aim at code that parses.
"""

import re
from collections.abc import Sequence

_PRIMITIVES = frozenset("boolean byte char double float int long short void".split())
_MODIFIERS = frozenset("public protected private static final abstract synchronized native".split())
_STATEMENTS = frozenset("return throw else case assert break continue".split())
_INFIXES = frozenset("instanceof extends implements throws".split())
_RESERVED = _PRIMITIVES | _MODIFIERS | _STATEMENTS | {"class", "enum", "default"}
_BEFORE_STATEMENTS = frozenset("{ } ; : ) else".split())
_BEFORE_DECLARATIONS = _MODIFIERS | _BEFORE_STATEMENTS | {"", "(", ",", ">"}
_BEFORE_LONE_NAMES = _PRIMITIVES | _INFIXES | {"<", ">", ">>", "]", "..."}
_VERBS = frozenset("get to is create find read parse build make load new add compute".split())
_WORD = re.compile(r"[\w$]+")
_CONSTRUCTOR = re.compile(r"\{ (?:this|super) \(")


def rejoin_names(tokens: Sequence[str]) -> list[str]:
    joined: list[str] = []
    run: list[str] = []
    in_header, is_constructor = True, _CONSTRUCTOR.match(" ".join(tokens).partition(")")[2].strip())
    for token in tokens:
        if _WORD.fullmatch(token) and token not in _INFIXES:
            run.append(token)
            continue
        while count := _leading_words(run, joined[-1] if joined else "", token):
            joined.append(_camel_case(run[:count]))
            del run[:count]
        if len(run) > 1 and _declares(joined[-2:], token, in_header, bool(is_constructor)):
            verbs = (i for i, word in enumerate(run) if i and word in _VERBS and token == "(")
            cut = next(verbs, len(run) - 1)
            name = _camel_case(run[cut:])
            joined += [_camel_case(["", *run[:cut]]), name.title() if name in _RESERVED else name]
        elif run:
            is_type = (
                run[0] in _RESERVED - _MODIFIERS and token in (".", "<") and joined[-1:] != ["."]
            )
            joined.append(_camel_case(["", *run] if is_type else run))
        joined.append(token)
        run, in_header = [], in_header and token != "{"
    return joined + run


def _leading_words(run: list[str], previous: str, following: str) -> int:
    """How many words at the start of `run` are a keyword or an annotation, not part of a name."""
    if len(run) < 2 or previous in _PRIMITIVES or previous in (".", "new"):
        return 0
    if previous == "@":
        ends = (i for i, word in enumerate(run) if i and word in _MODIFIERS | _PRIMITIVES)
        return next(ends, len(run) if following in ("(", "@") else 1)
    if run[0] == "new":
        return following in ("(", "[", "<", ".")
    if run[0] in _STATEMENTS:
        return previous in _BEFORE_STATEMENTS and (run[0], following) != ("assert", "(")
    if run[0] in _PRIMITIVES | _MODIFIERS:
        return previous in _BEFORE_DECLARATIONS or previous.isalpha()
    return (previous, run[0]) == ("?", "super")


def _declares(before: list[str], following: str, in_header: bool, is_constructor: bool) -> bool:
    """Whether the words between `before` and `following` are a type and then a name."""
    *_, earlier, previous = "", "", *before
    if in_header:
        is_named = following in (",", ")") or (following == "(" and not is_constructor)
        return is_named and previous not in _BEFORE_LONE_NAMES
    if previous == "(":
        return earlier in ("for", "try", "catch") and following in ("=", ":", ")")
    return previous in ("{", "}", ";", "final") and following in ("=", ";")


def _camel_case(words: Sequence[str]) -> str:
    return words[0] + "".join(word.capitalize() for word in words[1:])
