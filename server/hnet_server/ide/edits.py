"""Replacements of byte ranges."""

from collections.abc import Iterable
from typing import NamedTuple

from hierarchynet.syntax.document import encode

Change = tuple[int, int, bytes]  # a range of bytes, and what takes its place


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def applied(source: bytes, edits: Iterable[Edit]) -> bytes:
    """The edits are in source order and do not overlap."""
    return spliced(source, ((start, end, encode(text)) for start, end, text in edits))


def spliced(content: bytes, changes: Iterable[Change]) -> bytes:
    parts, position = [], 0
    for start, end, text in changes:
        parts += [content[position:start], text]
        position = end
    return b"".join(parts) + content[position:]


def narrowed(start: int, old: str, new: str) -> Edit:
    """Turns `old`, which lies at `start`, into `new`, leaving out the words at both ends.

    In an unknown encoding, a cut inside a word could be inside a character.
    """
    before = _shared_start(old, new).removesuffix("\r")  # no position lies inside a CRLF
    old, new = old[len(before) :], new[len(before) :]
    kept = len(_shared_start(old[::-1], new[::-1]).removesuffix("\n"))
    start += len(encode(before))
    return Edit(start, start + len(encode(old[: len(old) - kept])), new[: len(new) - kept])


def _shared_start(first: str, second: str) -> str:
    pairs = enumerate(zip(first, second, strict=False))
    end = next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))
    while end and first != second and first[end - 1].isalnum():
        end -= 1
    return first[:end]
