"""Splits a token into the words that the sequence has a node for."""

import re
from functools import lru_cache
from itertools import islice

from hierarchynet.text.words import MAX_WORD_LENGTH, WORD

SubTokens = tuple[tuple[str, int, int], ...]  # each word, with its bytes from the token's start

_MAX_SUB_TOKENS = 12
_SCANNED_CHARACTERS = 400
_ESCAPE = re.compile(r"\\(?:u+[0-9a-fA-F]{4}|.)")


def whole(word: str) -> SubTokens:
    """A lone word has no node of its own, so it needs no range."""
    return ((word, 0, 0),)


def of_token(text: str) -> SubTokens:
    return whole("".join(text.lower().split())[:MAX_WORD_LENGTH])


def of_name(text: str) -> SubTokens:
    return _words(text[:_SCANNED_CHARACTERS]) or of_token(text)


def of_string(text: str) -> SubTokens:
    blanked = _ESCAPE.sub(lambda escape: " " * len(escape[0].encode()), text[:_SCANNED_CHARACTERS])
    return _words(blanked) or whole("<str>")


@lru_cache(maxsize=4096)
def _words(text: str) -> SubTokens:
    words = []
    for match in islice(WORD.finditer(text), _MAX_SUB_TOKENS):
        start, word = len(text[: match.start()].encode()), match[0]
        words.append((word.lower()[:MAX_WORD_LENGTH], start, start + len(word.encode())))
    return tuple(words)
