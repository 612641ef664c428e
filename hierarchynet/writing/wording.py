"""Presents found lines: as a sentence, word by word, or as a few that really differ."""

import re
from collections.abc import Iterable, Iterator

from hierarchynet.text.sentences import CLOSE, FUNCTION_WORDS, MARKS, Lexicon, from_words, to_words
from hierarchynet.text.vocabulary import Vocabulary


def as_sentence(line: str) -> str:
    return line[0].upper() + line[1:] + ("" if line.endswith("?") else ".")


def confidence_note(confidence: float | None) -> str:
    if confidence is None:
        return "Composed from the code itself"
    return f"Confidence: {min(confidence, 0.99):.0%}"


def spelled_words(
    pieces: tuple[int, ...], vocabulary: Vocabulary, lexicon: Lexicon
) -> list[tuple[str, slice]]:
    """Returns each word or identifier as it is written, with the pieces that spell it."""
    starts, in_identifier = [], False
    for text, span in vocabulary.target.words_of(pieces):
        if not in_identifier:
            starts.append(span.start)
        if text in MARKS:
            in_identifier = text != CLOSE
    words: list[tuple[str, slice]] = []
    for span in map(slice, starts, [*starts[1:], len(pieces)]):
        text = from_words(vocabulary.target.decode(pieces[span]), lexicon, vocabulary.casing) or ""
        words.append((text if words else text[:1].upper() + text[1:], span))
    return words


def fed_words(
    summary: str, vocabulary: Vocabulary, lexicon: Lexicon, limit: int
) -> tuple[tuple[int, ...], list[tuple[str, slice]]]:
    """Returns a composed summary's pieces, up to `limit`, and its words with those of each."""
    pieces: list[int] = []
    words = []
    for word in re.findall(r"`[^`]*`|[^\s`,]+|,", summary.rstrip(".")):
        own = vocabulary.target.encode(to_words(word, lexicon))
        if len(pieces) + len(own) > limit:
            break
        words += [(word, slice(len(pieces), len(pieces) + len(own)))] if own else []
        pieces += own
    return tuple(pieces), words


def distinct(lines: Iterable[str]) -> Iterator[str]:
    """Skips a line that differs from an earlier one only in words such as "the" and "given"."""
    seen = set()
    for line in lines:
        if (content := frozenset(re.findall(r"\w+", line.lower())) - FUNCTION_WORDS) not in seen:
            seen.add(content)
            yield line
