"""Reads a condition, such as "a or b is null, or if n < 0". What it cannot read, it leaves out."""

import re
from collections.abc import Iterator

from hierarchynet.analysis.java_types import PRIMITIVES
from hierarchynet.claims.model import Case, Condition, Test, Words
from hierarchynet.claims.subjects import Subjects, as_code

Predicate = list[tuple[str, str | float]]  # relations to a value, of which any one holds

OPPOSITE = {"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_SMALLER, _GREATER = "(?:less|smaller|lower|fewer)", "(?:greater|larger|bigger|more|higher)"
_RELATIONS = {
    "<=": rf"<=|{_SMALLER}(?: than)? or equals?(?: to| than)?|equal to or {_SMALLER} than|at most",
    ">=": rf">=|{_GREATER}(?: than)? or equals?(?: to| than)?|equal to or {_GREATER} than|at least",
    "<": rf"<|(?:strictly )?{_SMALLER} th[ae]n|below",
    ">": rf">|(?:strictly )?{_GREATER} th[ae]n|above|exceeds",
    "!=": "!=",
    "==": "==?|equals|equal to",
}
_RELATION = re.compile(f"(?:{'|'.join(f'({each})' for each in _RELATIONS.values())}) ?(.+)")
_STATES: dict[str, Predicate] = {
    "null": [("==", "null")],
    "a null reference": [("==", "null")],
    "negative": [("<", 0)],
    "strictly negative": [("<", 0)],
    "positive": [(">", 0)],
    "strictly positive": [(">", 0)],
    "zero": [("==", 0)],
}
_EMPTY = re.compile(
    r'(?:an? |the )?(?:empty|zero[- ]length)(?: [sS]tring| array)?|of length zero|""'
)
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?=[LlFfDd]?$)")
_NUMBERS = {"zero": 0, "one": 1, "two": 2, "three": 3}
_N = r"(-?\d+(?:\.\d+)?|zero|one)"
# Only a range that says whether its ends belong to it, or by custom has them.
RANGE = re.compile(
    rf"(?:between {_N} and {_N},? \(?inclusive\)?|(?:in )?(?:the )?(?:range |interval )?"
    rf"(?:\[{_N} ?(?:,|\.\.) ?{_N}\]|from {_N} to {_N}(?:,? \(?inclusive\)?)?))"
)
_NEGATION = re.compile(r"not |non-? ?|no ")
_SECTION = re.compile(r"[,;]? or (?:if|when) |[,;] (?:if|when) |; or ")
_SEPARATOR = re.compile(
    r"(?<!than)(?<!less)(?<!greater)(?<!equal to),? or (?!equal|(?:less|more|greater)$)"
    r"|(?<!\d), |(?<=\d), (?!-?\d|incl)| ?\|\| ?"
)
_RESTRICTS = re.compile(r"(?<!\d )\band\b|&&|\b(?:unless|but|except|only|while|when|if|both)\b")
_VERB = re.compile(r" (?:is|are|was) | ?(?=[<>=!]=|[<>=])| (?=exceeds |equals |less |greater )")
_HAS_VERB = re.compile(r"\b(?:is|are|has|have|does|do|contains?|can|cannot|occurs|would)\b|[<>=]")
_NAME = re.compile(r"[a-z][\w$]*")


def read_condition(words: Words, subjects: Subjects) -> Condition:
    cases: list[Case] = []
    strangers: list[Words] = []
    is_whole = True
    for section in _split(words, _SECTION):
        if _RESTRICTS.search(section.text):
            is_whole = False
        else:
            is_whole &= _read_section(section, subjects, cases, strangers)
    return Condition(tuple(cases), is_whole, tuple(strangers))


def _read_section(
    section: Words, subjects: Subjects, cases: list[Case], strangers: list[Words]
) -> bool:
    """Each piece is a subject that waits for its verb, a sentence, or one more predicate."""
    waiting: list[Words] = []
    terms: list[str] = []  # of the last sentence
    is_whole, is_lost = True, False  # lost after words that may govern the next subject
    for piece in _split(section, _SEPARATOR):
        text = piece.text
        more = terms and _tests(terms, text.removeprefix("is "), subjects)
        if more and not waiting:
            last = cases.pop()
            words = last.words._replace(end=piece.end)
            cases.append(last._replace(tests=(*last.tests, *more), words=words))
            continue
        terms = []
        if (verb := _VERB.search(text)) is None or not verb.start():
            if subjects.term(text) or _NAME.fullmatch(text.removeprefix("the ")):
                waiting.append(piece)
            else:
                waiting, is_whole, is_lost = [], False, not _HAS_VERB.search(text)
            continue
        named = [*waiting, piece._replace(end=piece.start + verb.start())]
        every, predicate = subjects.all_meant_by(named[-1].text), text[verb.end() :]
        found = every or [subjects.term(each.text) or "" for each in named]
        if not is_lost and (predicate in _STATES or _RELATION.fullmatch(predicate)):
            strangers += (e for e in named if _is_stranger(e, subjects))
        known = [each for each in found if each]
        is_partial = len(known) < len(found)
        if not is_lost and (tests := _tests(known, predicate, subjects)):
            words = piece._replace(start=named[0].start)
            cases.append(Case(tuple(tests), words, bool(every), is_partial))
            terms, is_whole = known, is_whole and not is_partial
        else:
            is_whole = False
        waiting, is_lost = [], False
    return is_whole and not waiting


def _is_stranger(words: Words, subjects: Subjects) -> bool:
    is_name = bool(_NAME.fullmatch(words.text)) and not subjects.term(words.text)
    return is_name and words.passage.is_code(words.start, words.end)


def _tests(terms: list[str], predicate: str, subjects: Subjects) -> list[Test]:
    is_of_objects = all(subjects.types.get(term, "int") not in PRIMITIVES for term in terms)
    if _EMPTY.fullmatch(predicate):
        return [Test(f"#{term}", "==", 0) for term in terms] if is_of_objects else []
    read = read_predicate(predicate, subjects)
    if not is_of_objects and any(right == "null" for _, right in read):
        return []
    return [Test(term, *each) for term in terms for each in read]


def read_predicate(text: str, subjects: Subjects) -> Predicate:
    """Takes what follows "is"."""
    negation = _NEGATION.match(text)
    text = text[negation.end() :] if negation else text
    if ends := RANGE.fullmatch(re.sub("^(?:outside|out)(?: of)? ", "", text)):
        low, high = (number_of(each) or 0 for each in ends.groups() if each)
        return [("<", low), (">", high)] if bool(negation) != text.startswith("out") else []
    read = _STATES.get(text.lower()) or _compared(text, subjects)
    return [(OPPOSITE[relation], right) for relation, right in read] if negation else read


def _compared(text: str, subjects: Subjects) -> Predicate:
    if (number := number_of(text)) is not None:
        return [("==", number)]
    if ending := re.fullmatch(r"(\S+) or (less|more|greater)", text):
        text = ("<=" if ending[2] == "less" else ">=") + ending[1]
    if (found := _RELATION.fullmatch(text)) is None:
        return []
    *kinds, other = found.groups()
    relation = next(name for name, kind in zip(_RELATIONS, kinds, strict=True) if kind)
    if (number := number_of(other)) is not None:
        return [(relation, number)]
    right = subjects.term(other) or as_code(other)
    return [(relation, right)] if right else []


def number_of(text: str) -> float | None:
    return float(found[0]) if (found := _NUMBER.match(text)) else _NUMBERS.get(text)


def _split(words: Words, separator: re.Pattern[str]) -> Iterator[Words]:
    text, start = words.text, 0
    for found in separator.finditer(text):
        yield _unbracketed(Words(words.passage, words.start + start, words.start + found.start()))
        start = found.end()
    yield _unbracketed(words._replace(start=words.start + start))


def _unbracketed(words: Words) -> Words:
    is_bracketed = re.fullmatch(r"\([^()]+\)", words.text)
    return Words(words.passage, words.start + 1, words.end - 1) if is_bracketed else words
