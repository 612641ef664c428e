"""Drops the lines that would read badly, and shortens what the rest say twice."""

import re
from collections.abc import Iterable
from dataclasses import replace

from hierarchynet.writing.composer.clauses import MAX_WORDS, Candidate
from hierarchynet.writing.composer.english import length

_STUTTER = re.compile(r"\b(\w+(?: \w+)?) \1\b|\b(?:an?|the) (?:an?|the|this)\b", re.IGNORECASE)
_SAME_VERB = re.compile(r", (\w+ing) .* and \1 ")
_ONLY_OBJECT = re.compile(r"\w+(?: up| down)? (?:the given|the|this) (\w+(?: \w+){0,2})(?:,|$)")
_PRONOUNS = {"is": "it", "are": "they"}
_SAME = re.compile(r"unless the ([\w ]+) (?:equals|is the same as) the given \1$")
_GIVEN = re.compile(r"the given (\w+)")


def readable(lines: Iterable[Candidate]) -> list[Candidate]:
    distinct: dict[str, Candidate] = {}
    for each in map(_given_once, lines):
        if length(each.text) <= MAX_WORDS and not _stutters(each.text):
            distinct.setdefault(each.text, each)
    return list(distinct.values())


def _stutters(text: str) -> bool:
    return bool(_STUTTER.search(text) or _SAME_VERB.search(text))


def _given_once(candidate: Candidate) -> Candidate:
    """Calls an argument "the given key" once, and then "the key", unless that is a field."""
    text, seen = candidate.text, set[str]()

    def shortened(mention: re.Match[str]) -> str:
        is_again = mention[1] in seen and f"the {mention[1]}" not in text
        seen.add(mention[1])
        return f"the {mention[1]}" if is_again else mention[0]

    clauses = (
        each._replace(
            text=_GIVEN.sub(shortened, _SAME.sub(r"unless the \1 is unchanged", each.text))
        )
        for each in candidate.clauses
    )
    first, *others = clauses
    # Gives "closes the given socket, unless it is `null`".
    if named := _ONLY_OBJECT.match(first.text):
        again = rf", (if|unless) (?:the given|the|this) {named[1]} (?=(is|are) )"
        lacking = f"if there is no {named[1]}"
        others = [
            each._replace(text=each.text.removesuffix(lacking) + "if there is none")
            if each.text.endswith(lacking)
            else each
            for each in others
        ]
        first, *others = (
            each._replace(text=re.sub(again, lambda m: f", {m[1]} {_PRONOUNS[m[2]]} ", each.text))
            for each in (first, *others)
        )
    return replace(candidate, clauses=(first, *others))
