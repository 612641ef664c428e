"""What search needs from a back end: encode once, then decode a step at a time."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from hierarchynet.hcr.features import Array, Inputs

CANDIDATES = 8  # next pieces that a step returns for each row

Named = Mapping[str, Any]  # a back end's own tensors, by the names of `bundle.tensors`


class Encoded(NamedTuple):
    vertex_weights: Array
    structure_share: float
    memory: Named
    empty_cache: Named
    hierarchy_attention: Array | None  # K x (1 + M); None if the graphs give no attention


class Rows(NamedTuple):
    """The R hypotheses that one step extends."""

    last_pieces: Array  # 1 x R
    positions: Array  # 1 x R
    lines: Array  # 1 x R
    follows: Array  # 1 x R x (cached + R): the cache entries of each row's own prefix


class Step(NamedTuple):
    pieces: list[list[int]]
    log_probabilities: list[list[float]]
    cache: Named


class StepAttention(NamedTuple):
    """What each row attends to, and its chance of copying each token."""

    structure_attention: Array
    text_attention: Array
    copy_attention: Array


class Backend(Protocol):
    device: str  # "cpu" or "cuda"

    def encode(self, inputs: Inputs[Array]) -> Encoded: ...

    def step(self, rows: Rows, memory: Named, cache: Named) -> Step: ...

    def attend(self, rows: Rows, encoded: Encoded) -> StepAttention: ...

    def predict(self, rows: Rows, encoded: Encoded) -> Array | None:
        """Each row's chance of every next piece. None if the graphs give only the likeliest."""
