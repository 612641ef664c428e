"""Scores as a table, and as data for JSON."""

from dataclasses import asdict
from itertools import combinations

from hnet_train.scoring.bootstrap import Estimate
from hnet_train.scoring.predictions import BASELINES
from hnet_train.scoring.scores import BLEU_CN, Scores


def as_table(scores: Scores) -> str:
    """A column for each system, then the gains in BLEU-CN."""
    rows = [["", *scores.systems]]
    for metric in scores.metrics:
        rows.append([metric, *(cell(scores.of(system, metric)) for system in scores.systems)])
    lines = aligned(rows)
    for system, other in _comparisons(scores):
        gain, base = scores.gain(system, other), scores.of(other).value
        ratio = f", {scores.of(system).value / base:.2f} times" if base else ""
        lines.append(f"{system} over {other}: {cell(gain, '+')} {BLEU_CN}{ratio}")
    return "\n".join(lines)


def as_data(scores: Scores) -> dict[str, object]:
    gains: dict[str, dict[str, object]] = {}
    for system, other in _comparisons(scores):
        by_metric = {name: asdict(scores.gain(system, other, name)) for name in scores.metrics}
        gains.setdefault(system, {})[other] = by_metric
    own = {
        system: {name: asdict(scores.of(system, name)) for name in scores.metrics}
        for system in scores.systems
    }
    return {"rows": scores.rows, "scores": own, "gains": gains}


def aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def cell(estimate: Estimate, sign: str = "") -> str:
    return f"{estimate.value:{sign}5.2f} ({estimate.low:{sign}.2f} to {estimate.high:{sign}.2f})"


def _comparisons(scores: Scores) -> list[tuple[str, str]]:
    pairs = combinations(scores.systems, 2)
    return [(later, earlier) for earlier, later in pairs if later not in BASELINES]
