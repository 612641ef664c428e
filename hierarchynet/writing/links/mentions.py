"""Checks that all which a callee's text speaks of is there in the caller, and renames it."""

import re
from collections.abc import Mapping

from hierarchynet.text.code_spans import CODE_SPAN
from hierarchynet.text.sentences import LITERALS
from hierarchynet.text.words import split_identifier
from hierarchynet.writing.links.phrases import stems_of

_WORD = re.compile(r"(?<![\w$.])(?<!\w')[\w$]+")
_ELSEWHERE = re.compile(r"(?i)\b(?:above|below|see|described|discussed|overrid\w+|subclass\w*)\b")
_OWN_OBJECT = re.compile(r"(?i)\b(?:this|these|current|itself|we|our)\b")
_GIVEN = re.compile(r"(?i)\b(?:given|specified|provided|supplied) (\S+(?: \S+)?)")
_ARTICLE = re.compile(r"a [\w`\"'(]|A [a-z`]")
_NO_ARTICLE = re.compile(r"[aA] (?:and|or|is|to|in|by|has|will|must|with)\b")


def in_callers_terms(
    text: str, names: Mapping[str, str | None], subject: str, is_same_object: bool
) -> str | None:
    """`names` maps the callee's parameters to the caller's, or to None for any other argument.

    `subject` is the name of the callee's parameter or method that the text describes.
    """
    if _ELSEWHERE.search(text) or (not is_same_object and _speaks_of_its_object(text, names)):
        return None
    kept = stems_of(" ".join(f"{name} {ours}" for name, ours in names.items() if ours))
    if None in names.values() and any(not stems_of(each) & kept for each in _GIVEN.findall(text)):
        return None
    spans = [span.span() for span in CODE_SPAN.finditer(text)]
    parts, position, prose = [], 0, []
    for word in _WORD.finditer(text):
        is_quoted = any(start < word.start() < end for start, end in spans)
        if (name := _named(word, names, is_quoted)) is None:
            prose.append(word[0])
        elif (ours := names[name]) is None:
            return None
        elif ours != name:
            parts += [text[position : word.start()], ours]
            position = word.end()
    said = stems_of(" ".join(prose))
    # "The offset in the buffer" speaks of `buf`, in words that cannot be renamed.
    for name, ours in names.items():
        if name != subject and ours != name:
            lacking = stems_of(name) - stems_of(ours or "")
            if any(_is_short_for(each, word) for each in lacking for word in said):
                return None
    return "".join(parts) + text[position:]


def _named(word: re.Match[str], names: Mapping[str, str | None], is_quoted: bool) -> str | None:
    """The parameter that a word stands for as code. People write matrix `a` as A, too."""
    spelled = word[0]
    if len(spelled) > 1:
        is_quoted |= word.string[word.start() - 1 : word.start()] in ("'", '"')
        is_code = is_quoted or (len(split_identifier(spelled)) > 1 or not spelled.isalpha())
        return spelled if spelled in names and (is_code or len(spelled) == 2) else None
    rest, before = word.string[word.start() :], word.string[: word.start()]
    is_first = not before or before.endswith(". ")
    is_article = _ARTICLE.match(rest) and not _NO_ARTICLE.match(rest)
    if not is_quoted and is_article and (spelled == "a" or is_first):
        return None
    return next((each for each in (spelled, spelled.swapcase()) if each in names), None)


def _speaks_of_its_object(text: str, names: Mapping[str, str | None]) -> bool:
    """A name in lower case that is no parameter's is taken for a member's."""
    code = [span[1] for span in CODE_SPAN.finditer(text)] + re.findall(r"\b\w+(?=\()", text)
    members = (each for each in code if re.fullmatch(r"[a-z]\w*(?:\(.*\))?", each))
    return bool(_OWN_OBJECT.search(text) or set(members) - names.keys() - LITERALS)


def _is_short_for(part: str, word: str) -> bool:
    return len(part) > 1 and (word == part or (len(part) > 2 and word.startswith(part)))
