"""Drops a declaration whose code was seen before, and caps one sentence's repeats in a split."""

import sqlite3
from hashlib import blake2b

from hnet_train.corpus.skips import Skips
from hnet_train.corpus.store import Described, Example

_MAX_SENTENCE_REPEATS = 5


class Deduplicator:
    def __init__(self, database: sqlite3.Connection, skipped: Skips) -> None:
        self._database, self._skipped = database, skipped
        self._database.execute("CREATE TABLE seen (digest PRIMARY KEY, times) WITHOUT ROWID")

    def keep(self, examples: list[Example], split: str) -> list[Example]:
        units = "methods", "sentences"
        return [
            each for each in examples if self._is_new(each.code, f"{split} {each.summary}", *units)
        ]

    def keep_described(self, found: list[Described], split: str) -> list[Described]:
        """Many types have an `int size;`, so the owner counts as code."""
        return [
            each
            for each in found
            if self._is_new(
                " ".join((each.kind, each.owner, each.code, *each.members)),
                f"declaration {split} {each.summary}",
                "declarations",
                "declarations",
            )
        ]

    def _is_new(self, text: str, summary: str, unit_of_copies: str, unit_of_repeats: str) -> bool:
        code, sentence = _digest("".join(text.split())), _digest(summary.lower())
        if self._times(code):
            self._skipped[unit_of_copies, "copies"] += 1
        elif (repeats := self._times(sentence)) >= _MAX_SENTENCE_REPEATS:
            self._skipped[unit_of_repeats, f"repeats past {_MAX_SENTENCE_REPEATS}"] += 1
        else:
            rows = [(code, 1), (sentence, repeats + 1)]
            self._database.executemany("REPLACE INTO seen VALUES (?, ?)", rows)
            return True
        return False

    def _times(self, digest: bytes) -> int:
        row = self._database.execute("SELECT times FROM seen WHERE digest = ?", [digest]).fetchone()
        return row[0] if row else 0


def _digest(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=12).digest()
