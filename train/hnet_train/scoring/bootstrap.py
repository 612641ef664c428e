"""Percentile bootstrap over rows."""

from dataclasses import dataclass
from typing import Self

import numpy as np

RESAMPLES = 1000
CONFIDENCE = 0.95
_BLOCK_CELLS = 2_000_000


@dataclass(frozen=True)
class Estimate:
    """A score, and the ends of its interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, scores: np.ndarray) -> Self:
        """`scores` has a score for each row of `resampled_sums`."""
        low, high = np.quantile(scores[1:], ((1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2))
        return cls(float(scores[0]), float(low), float(high))


def resampled_sums(rows: np.ndarray) -> np.ndarray:
    """The sum of the rows, then that of each resample.

    The draws depend on the number of rows alone, so the results of two calls are paired.
    """
    rng, size = np.random.default_rng(0), len(rows)
    block = max(1, _BLOCK_CELLS // size)
    sums = [rows.sum(axis=0, keepdims=True)]
    for done in range(0, RESAMPLES, block):
        times_drawn = np.empty((min(block, RESAMPLES - done), size))
        for resample in times_drawn:
            resample[:] = np.bincount(rng.integers(size, size=size), minlength=size)
        sums.append(times_drawn @ rows)
    return np.concatenate(sums)
