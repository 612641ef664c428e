"""Turns labels into rates, a table of calibration, and new weights for the confidence."""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean

import numpy as np

from hierarchynet.bundle.calibration import Evidence
from tools.reading.sheets import SUMMARY

_RATES = {"false": "F", "garbled": "G", "more than the name": "SB", "and the signature": "B"}
_BANDS = (0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 1)


def rates(sheets):
    """A comment counts as false, say, if any of its lines is."""
    for system in ("model", "template"):
        units = {name: defaultdict(str) for name in ("summaries", "tags", "whole comments")}
        for sheet, entries in enumerate(sheets):
            for each in (each for each in entries if each.system == system):
                kind = "summaries" if each.part == SUMMARY else "tags"
                units[kind][sheet, each.method, each.part] += each.label
                units["whole comments"][sheet, each.method] += each.label
        for unit, labels in units.items():
            shares = (
                f"{name} {fmean(bool(set(letters) & set(each)) for each in labels.values()):.1%}"
                for name, letters in _RATES.items()
            )
            yield f"{system}, {len(labels)} {unit}: {', '.join(shares)}"


def calibration(entries):
    ours = [each for each in entries if each.system == "model"]
    if plain := [each for each in ours if each.confidence is None]:
        yield f"plain: {len(plain)} lines, {fmean(map(_is_sound, plain)):.1%} sound"
    for low, high in pairwise(_BANDS):
        if band := [each for each in ours if low < (each.confidence or 0) <= high]:
            said, found = fmean(each.confidence for each in band), fmean(map(_is_sound, band))
            yield f"{low} to {high}: {len(band)} lines, {said:.1%} expected, {found:.1%} sound"


def fitted_weights(entries):
    """Logistic regression by Newton's method, with a unit prior on all but the constant."""
    evidence = np.array([each.evidence for each in entries if each.evidence])
    sound = np.array([_is_sound(each) for each in entries if each.evidence])
    weights, prior = np.zeros(evidence.shape[1]), np.diag([0.0] + [1.0] * (evidence.shape[1] - 1))
    for _ in range(20):
        chances = 1 / (1 + np.exp(-evidence @ weights))
        curvature = evidence.T * (chances * (1 - chances)) @ evidence + prior
        weights += np.linalg.solve(curvature, evidence.T @ (sound - chances) - prior @ weights)
    return dict(zip(Evidence._fields, weights.round(2).tolist(), strict=True))


def _is_sound(entry):
    return entry.label not in "FG"
