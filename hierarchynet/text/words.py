"""Splits identifiers into their words."""

import re
from functools import lru_cache

MAX_WORD_LENGTH = 32
_STEM_LENGTH = 5

# An acronym with its plural or digits ("URLs", "UTF8"), or a word ("Base64", "année").
WORD = re.compile(r"[A-Z]{2,}+s(?![a-z])|[A-Z]+(?![^\W\d_A-Z])\d*|[A-Z]?[^\W\d_A-Z]+\d*|\d+")


@lru_cache(maxsize=1 << 16)
def split_identifier(identifier: str) -> tuple[str, ...]:
    """`parseHTTPHeader` gives `parse`, `http` and `header`."""
    return tuple(word.lower()[:MAX_WORD_LENGTH] for word in WORD.findall(identifier))


def stem(word: str) -> str:
    """Is the same for most forms of a word."""
    return word.removesuffix("s")[:_STEM_LENGTH]
