"""Finds the mark that ends a sentence, passing over abbreviations."""

import re
from typing import NamedTuple

_WIDE_STOPS = "\u3002\uff01\uff1f\u0964"  # Chinese, Japanese and Devanagari, with no space needed
_CLOSERS = r"(?:</(?!p>)\w+>|[*_\")])*+"
_STOP = re.compile(rf"[.?!]{_CLOSERS}(?=\s|\Z|</?p>)|[{_WIDE_STOPS}]{_CLOSERS}", re.I)
_NEVER_LAST = re.compile(r"\b(?:e\.g|i\.e|eg|ie|vs|cf|viz|a\.k\.a|w\.r\.t|Mrs?|Dr)\Z", re.I)
_MAYBE_LAST = re.compile(
    r"(?:\b(?:[A-Za-z]\.)++[A-Za-z]|(?<![\w'])[A-Za-z]|\.\.|\b(?i:etc|approx|incl|excl|resp|max|min"
    r"|no|nr|num|sec|fig|eq|ver|vol|ch|pp?|al|inc|ltd|corp|co|st|std|avg|ref|esp|ca|jan|feb"
    r"|mar|apr|aug|sept?|oct|nov|dec))\Z"
)
_NEXT = re.compile(r"\s*+(.?)")
_LONGEST_ABBREVIATION = 12


class Stop(NamedTuple):
    end: int
    is_sure: bool  # if not, the sentence may go on


def first_stop(text: str, start: int, end: int) -> Stop | None:
    """Looks between the two indices, where `end` is that of a paragraph."""
    for stop in _STOP.finditer(text, start, end):
        word = max(start, stop.start() - _LONGEST_ABBREVIATION), stop.start()
        following = _NEXT.match(text, stop.end(), end)
        first = following[1] if following else ""
        if not first or stop[0][0] in _WIDE_STOPS:
            return Stop(stop.end(), True)
        if stop[0][0] == "." and _NEVER_LAST.search(text, *word):
            continue
        is_short_form = stop[0][0] == "." and bool(_MAYBE_LAST.search(text, *word))
        if is_short_form and (first.islower() or first.isdigit()):
            continue
        sentence = text[start : stop.end()]
        in_brackets = any(
            sentence.count(pair[0]) > sentence.count(pair[1]) for pair in ("()", "[]")
        )
        return Stop(stop.end(), not (is_short_form or first.islower() or in_brackets))
    return None
