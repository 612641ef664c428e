"""What search needs from a back end: encode once, then decode a step at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from hierarchynet.hcr.features import Array, Inputs

CANDIDATES = 8  # next pieces that a step returns for each row


class Encoded(NamedTuple):
    vertex_weights: Array
    structure_share: float
    memory: Sequence[Any]  # the back end's own tensors, as is the cache
    empty_cache: Sequence[Any]
    hierarchy_attention: Array | None  # K x (1 + M); a bundle of format 1 gives none


class Rows(NamedTuple):
    """The R hypotheses that one step extends."""

    last_pieces: Array  # 1 x R
    positions: Array  # 1 x R
    lines: Array  # 1 x R
    follows: Array  # 1 x R x (cached + R): the cache entries of each row's own prefix


class Step(NamedTuple):
    pieces: list[list[int]]
    log_probabilities: list[list[float]]
    cache: Sequence[Any]


class Backend(Protocol):
    device: str  # "cpu" or "cuda"

    def encode(self, inputs: Inputs[Array]) -> Encoded: ...

    def step(self, rows: Rows, memory: Sequence[Any], cache: Sequence[Any]) -> Step: ...

    def attend(self, rows: Rows, encoded: Encoded) -> list[Array]:
        """Returns the rows' attention on structure and on text, and their chances of copying."""
