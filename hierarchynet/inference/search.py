"""Beam search over all the lines of a comment at once, for either back end."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple, Protocol

import numpy as np

from hierarchynet.bundle.folder import Profile
from hierarchynet.hcr.features import Array
from hierarchynet.inference.backend import Backend, Encoded, Rows
from hierarchynet.text.vocabulary import END


class Cancelled(Exception):
    """The caller no longer wants the result."""


class Verdict(NamedTuple):
    text: str
    confidence: float
    penalty: float = 0.0  # in nats


class Judge(Protocol):
    """Decides what one line may say."""

    def allows(self, pieces: tuple[int, ...], piece: int) -> bool: ...

    def finish(self, pieces: tuple[int, ...], surprises: Sequence[float]) -> Verdict | None:
        """None turns the line down. `surprises` are those of the pieces and the end, in nats."""


@dataclass(frozen=True)
class Line:
    task: str
    judge: Judge
    beams: int  # with none, it is not searched for
    least_score: float = -np.inf  # a log-probability; a less likely line is not worth writing
    count: int = 1  # texts to find
    reward: float = 0.0  # for each piece


class Found(NamedTuple):
    text: str
    confidence: float | None = None
    pieces: tuple[int, ...] = ()
    surprises: tuple[float, ...] = ()
    merit: float = 0.0  # the log-probability, with the line's reward and the judge's penalty
    task: str = "summary"


class _Hypothesis(NamedTuple):
    line: int
    parent_row: int
    score: float = 0.0
    pieces: tuple[int, ...] = ()
    surprises: tuple[float, ...] = ()


class _Beam:
    """The search for one line."""

    def __init__(self, line: Line) -> None:
        self._line, self._to_beat = line, -np.inf
        self.found: list[Found] = []

    def advance(
        self, candidates: list[tuple[float, int, int]], alive: Sequence[_Hypothesis]
    ) -> list[_Hypothesis]:
        """Each candidate is a score, a row of `alive` and its next piece."""
        line, survivors = self._line, list[_Hypothesis]()
        for score, row, piece in sorted(candidates, reverse=True):
            index, _, before, prefix, surprises = alive[row]
            if len(survivors) == line.beams or not self._has_hope(score, len(prefix) + 1):
                break
            surprises = (*surprises, before - score)
            if piece == END:
                self._finish(score + line.reward * len(prefix), prefix, surprises)
            elif line.judge.allows(prefix, piece):
                survivors.append(_Hypothesis(index, row, score, (*prefix, piece), surprises))
        return [each for each in survivors if self._has_hope(each.score, len(each.pieces))]

    def _has_hope(self, score: float, length: int) -> bool:
        return score > self._line.least_score and score + self._line.reward * length > self._to_beat

    def _finish(self, merit: float, pieces: tuple[int, ...], surprises: tuple[float, ...]) -> None:
        if merit > self._to_beat and (verdict := self._line.judge.finish(pieces, surprises)):
            text, confidence, penalty = verdict
            self.found.append(
                Found(text, confidence, pieces, surprises, merit - penalty, self._line.task)
            )
            self.found.sort(key=lambda each: -each.merit)
            del self.found[self._line.count :]
            if len(self.found) == self._line.count:
                self._to_beat = self.found[-1].merit


def search(
    backend: Backend,
    encoded: Encoded,
    lines: Sequence[Line],
    profile: Profile,
    cancel: Event | None = None,
) -> list[list[Found]]:
    """Returns each line's accepted texts, best first."""
    beams = [_Beam(line) for line in lines]
    alive = [_Hypothesis(index, index) for index, line in enumerate(lines) if line.beams]
    follows = np.zeros((len(lines), 0), dtype=bool)
    prompts = [profile.vocabulary.prompts[line.task] for line in lines]
    cache = encoded.empty_cache
    for position in range(profile.config.max_line_pieces + 1):
        if cancel and cancel.is_set():
            raise Cancelled
        if not alive:
            break
        rows = _rows(alive, prompts, position, follows)
        follows = rows.follows[0]
        pieces, scores, cache = backend.step(rows, encoded.memory, cache)
        candidates: dict[int, list[tuple[float, int, int]]] = {each.line: [] for each in alive}
        for row, hypothesis in enumerate(alive):
            candidates[hypothesis.line] += [
                (hypothesis.score + score, row, piece)
                for piece, score in zip(pieces[row], scores[row], strict=True)
            ]
        alive = [each for i, own in candidates.items() for each in beams[i].advance(own, alive)]
    return [beam.found for beam in beams]


def _rows(
    alive: Sequence[_Hypothesis], prompts: Sequence[int], position: int, follows: Array
) -> Rows:
    last = [h.pieces[-1] if h.pieces else prompts[h.line] for h in alive]
    count, cached = len(alive), follows.shape[1]
    numbers = np.array([[last], [[position] * count], [[h.line for h in alive]]], dtype=np.int64)
    extended = np.eye(count, cached + count, cached, dtype=bool)  # each row follows itself
    extended[:, :cached] = follows.take([each.parent_row for each in alive], axis=0)
    return Rows(numbers[0], numbers[1], numbers[2], extended[None])
