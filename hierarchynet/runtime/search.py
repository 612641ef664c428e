"""Beam search over all the lines of a comment at once, for either back end."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple, Protocol

import numpy as np

from hierarchynet.hcr.features import Array
from hierarchynet.runtime.backend import Backend, Encoded, Rows
from hierarchynet.text.vocabulary import END


class Cancelled(Exception):
    """The caller no longer wants the result."""


class Judge(Protocol):
    """Decides what one line may say."""

    def allows(self, pieces: tuple[int, ...], piece: int) -> bool: ...

    def finish(self, pieces: tuple[int, ...]) -> str | None:
        """Returns the finished line's text, or None to turn it down."""


@dataclass(frozen=True)
class Line:
    prompt: int
    judge: Judge
    beams: int
    least_score: float = -np.inf  # a log-probability; a less likely line is not worth writing


class _Hypothesis(NamedTuple):
    score: float
    line: int
    pieces: tuple[int, ...]
    parent_row: int


def search(
    backend: Backend,
    encoded: Encoded,
    lines: Sequence[Line],
    max_pieces: int,
    cancel: Event | None = None,
) -> list[str | None]:
    """Returns each line's best accepted text, or None where there was none."""
    best: list[tuple[float, str | None]] = [(line.least_score, None) for line in lines]
    alive = [_Hypothesis(0.0, index, (), index) for index in range(len(lines))]
    follows = np.zeros((len(lines), 0), dtype=bool)
    cache = encoded.empty_cache
    for position in range(max_pieces + 1):
        if cancel and cancel.is_set():
            raise Cancelled
        rows = _rows(alive, lines, position, follows)
        follows = rows.follows[0]
        pieces, scores, cache = backend.step(rows, encoded.memory, cache)
        candidates: list[list[tuple[float, int, int]]] = [[] for _ in lines]
        for row, hypothesis in enumerate(alive):
            candidates[hypothesis.line] += [
                (hypothesis.score + score, row, piece)
                for piece, score in zip(pieces[row], scores[row], strict=True)
            ]
        survivors: list[_Hypothesis] = []
        for index, line in enumerate(lines):
            room = line.beams
            for score, row, piece in sorted(candidates[index], reverse=True):
                if not room or score <= best[index][0]:
                    break
                prefix = alive[row].pieces
                if piece == END:
                    if text := line.judge.finish(prefix):
                        best[index] = (score, text)
                elif line.judge.allows(prefix, piece):
                    survivors.append(_Hypothesis(score, index, (*prefix, piece), row))
                    room -= 1
        if not (alive := [each for each in survivors if each.score > best[each.line][0]]):
            break
    return [text for _, text in best]


def _rows(
    alive: Sequence[_Hypothesis], lines: Sequence[Line], position: int, follows: Array
) -> Rows:
    last = [each.pieces[-1] if each.pieces else lines[each.line].prompt for each in alive]
    inherited = follows[[each.parent_row for each in alive]]
    return Rows(
        np.array([last], dtype=np.int64),
        np.full((1, len(alive)), position, dtype=np.int64),
        np.array([[each.line for each in alive]], dtype=np.int64),
        np.concatenate([inherited, np.eye(len(alive), dtype=bool)], axis=1)[None],
    )
