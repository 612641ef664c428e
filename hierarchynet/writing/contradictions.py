"""Finds lines that reverse a word, a direction or a negation of the code."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import takewhile

from tree_sitter import Node

from hierarchynet.javadoc.tags import Part
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.statements import statements_of
from hierarchynet.text.opposites import sides_of
from hierarchynet.text.sentences import FUNCTION_WORDS, PREPOSITIONS
from hierarchynet.text.words import split_identifier, stem
from hierarchynet.writing.facts import Facts

NEGATIONS = frozenset("not no non never without cannot neither nor 't".split())
_NEGATION_REACH = 3  # words
_AUXILIARIES = frozenset("is are has have can does should get was".split())
_PHRASE_ENDS = PREPOSITIONS | {"and", "or", ","}
_AFTERTHOUGHT = re.compile(r" or not\b| (?:(?:[,;]|and|or) (?:true|false)|otherwise|else)\b.*")
_FALSE_IF = re.compile(r"\bfalse (?:if|when)\b")


def contradicts(words: Sequence[str], facts: Facts, tag: Part) -> bool:
    if tag.kind in ("param", "throws"):
        return tag.kind == "param" and _takes_the_other_side(words, facts, tag)
    claim = _AFTERTHOUGHT.sub("", " ".join(words))
    return (
        _takes_the_other_side(words, facts, tag)
        or _reverses_direction(words, facts.name)
        or _flips_negation(claim, facts)
    )


def _takes_the_other_side(words: Sequence[str], facts: Facts, tag: Part) -> bool:
    """Catches "the largest" for `min`. The name decides, and the code where the name is silent."""
    said, name = set(map(stem, words)), set(map(stem, facts.name_of(tag)))
    for index, word in enumerate(words):
        alike, opposed = sides_of(word)
        if word in FUNCTION_WORDS or said & opposed or _is_negated(words, index):
            continue
        known = name if name & (alike | opposed) else facts.code.stems
        if known & opposed and not known & alike:
            return True
    return False


def _reverses_direction(words: Sequence[str], name: Sequence[str]) -> bool:
    """Catches "to JSON" for `fromJson`, and "feet to meters" for `metersToFeet`."""
    source, target = _after(name, {"from"}), _after(name, {"to", "into"})
    if not source and not target:
        return False
    first = {stem(word) for word in takewhile(lambda word: word not in _PHRASE_ENDS, name)}
    source, target = source or first, target or first
    for prepositions, right, wrong in (
        ({"to", "into"}, target, source),
        ({"from"}, source, target),
    ):
        said = _after(words, prepositions)
        if said & wrong - right and not said & right - wrong:
            return True
    return False


def _after(words: Sequence[str], prepositions: Set[str]) -> set[str]:
    """The stems of the phrases that follow those prepositions."""
    found, inside = set(), False
    for word in words:
        if word in _PHRASE_ENDS:
            inside = word in prepositions
        elif inside and word not in FUNCTION_WORDS:
            found.add(stem(word))
    return found


def _flips_negation(claim: str, facts: Facts) -> bool:
    """Catches "is empty" for `return !isEmpty()`, and for `isNotEmpty`."""
    name, words, inverts = facts.name, claim.split(), bool(_FALSE_IF.search(claim))
    negated = [word for index, word in enumerate(name) if _is_negated(name, index, reach=1)]
    tests = [(word, False) for word in negated]
    if facts.returns_boolean and not negated and _AUXILIARIES.intersection(name):
        tests.append((name[-1], True))
    tests += _tests(facts.condition, True) if facts.condition else []
    holding: dict[str, set[bool]] = {}
    for word, holds in tests:
        holding.setdefault(stem(word), set()).add(holds)
    return any(
        holding.get(stem(word)) == {_is_negated(words, index) != inverts}
        for index, word in enumerate(words)
    )


def _is_negated(words: Sequence[str], index: int, reach: int = _NEGATION_REACH) -> bool:
    return not NEGATIONS.isdisjoint(words[max(index - reach, 0) : index])


def _tests(node: Node, holds: bool) -> Iterator[tuple[str, bool]]:
    """Yields a word for each simple test in a condition, and whether it must hold."""
    operator = text_of(node.child_by_field_name("operator"))
    if operator in ("!", "&&", "||") or node.type == "parenthesized_expression":
        for part in statements_of(node):
            yield from _tests(part, holds != (operator == "!"))
    elif operator in ("==", "!="):
        is_null = any(part.type == "null_literal" for part in node.children)
        for word in ("null",) if is_null else ("equal", "same"):
            yield word, holds == (operator == "==")
    elif node.type in ("method_invocation", "identifier"):
        name = split_identifier(text_of(node.child_by_field_name("name") or node))
        if NEGATIONS.isdisjoint(name):
            yield from [(word, holds) for word in name if word not in _AUXILIARIES][-1:]
