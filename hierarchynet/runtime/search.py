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
    count: int = 1  # texts to find


class Found(NamedTuple):
    score: float
    text: str
    pieces: tuple[int, ...]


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
) -> list[list[Found]]:
    """Returns each line's accepted texts, best first."""
    found: list[list[Found]] = [[] for _ in lines]
    to_beat = [line.least_score for line in lines]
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
                if not room or score <= to_beat[index]:
                    break
                prefix = alive[row].pieces
                if piece == END:
                    if text := line.judge.finish(prefix):
                        best = sorted([*found[index], Found(score, text, prefix)], reverse=True)
                        found[index] = best[: line.count]
                        if len(best) >= line.count:
                            to_beat[index] = found[index][-1].score
                elif line.judge.allows(prefix, piece):
                    survivors.append(_Hypothesis(score, index, (*prefix, piece), row))
                    room -= 1
        if not (alive := [each for each in survivors if each.score > to_beat[each.line]]):
            break
    return found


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
