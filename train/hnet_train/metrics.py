"""BLEU-CN: smoothed sentence BLEU-4, as CodeNN and CodeXGLUE define it."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

_TOKEN = re.compile(r"[^\W_]+|\S")
_ORDERS = (1, 2, 3, 4)


def bleu_cn(predictions: Sequence[str], references: Sequence[str]) -> float:
    return 100 * fmean(_sentence_bleu(*pair) for pair in zip(predictions, references, strict=True))


def _sentence_bleu(prediction: str, reference: str) -> float:
    ours, theirs = _TOKEN.findall(prediction.lower()), _TOKEN.findall(reference.lower())
    precisions = []
    for order in _ORDERS:
        counts, smoothing = _ngrams(ours, order), order > 1
        matches = (counts & _ngrams(theirs, order)).total()
        precisions.append((matches + smoothing) / (counts.total() + smoothing or 1))
    brevity = math.exp(min(0, 1 - (len(theirs) + 1) / (len(ours) + 1)))
    return brevity * math.prod(precisions) ** (1 / len(_ORDERS))


def _ngrams(tokens: list[str], order: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[i : i + order]) for i in range(len(tokens) - order + 1))
