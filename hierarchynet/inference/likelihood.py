"""Asks the network how likely it finds given lines, all in one step of the decoder."""

from collections.abc import Sequence

import numpy as np

from hierarchynet.hcr.features import Array
from hierarchynet.inference.backend import Backend, Encoded, Rows
from hierarchynet.text.vocabulary import END

_LEAST_PROBABILITY = 1e-12


def log_probabilities(
    backend: Backend, encoded: Encoded, prompt: int, lines: Sequence[Sequence[int]]
) -> list[Array] | None:
    """Of each line's pieces and its end. None if the bundle's graphs cannot tell.

    The lines answer the encoding's first prompt. Those that open alike share their rows.
    """
    row_of: dict[tuple[int, ...], int] = {}
    paths = [
        [row_of.setdefault((prompt, *line[:end]), len(row_of)) for end in range(len(line) + 1)]
        for line in lines
    ]
    follows = np.zeros((len(row_of), len(row_of)), dtype=bool)
    for path in paths:
        follows[np.ix_(path, path)] = np.tri(len(path), dtype=bool)
    last, positions = zip(*((prefix[-1], len(prefix) - 1) for prefix in row_of), strict=True)
    numbers = np.array([[last], [positions], [[0] * len(row_of)]], dtype=np.int64)
    chances = backend.predict(Rows(numbers[0], numbers[1], numbers[2], follows[None]), encoded)
    if chances is None:
        return None
    return [
        np.log(chances[path, [*line, END]] + _LEAST_PROBABILITY)
        for path, line in zip(paths, lines, strict=True)
    ]
