"""Fits the weights by which a summary is chosen, and compares them with the fixed rule."""

from collections import Counter

import numpy as np

from hierarchynet.bundle.calibration import Traits
from hierarchynet.writing.choice import FIXED_RULE
from tools.choice.labels import WORTH

FIXED = np.array([FIXED_RULE.get(name, 0.0) for name in Traits._fields])
NETWORK_TRAITS = ("mean_surprise", "worst_surprise", "total_surprise", "attention")
_RIDGE, _STEPS, _FOLDS = 12.0, 30, 5


def fit(methods, without=()):
    """Each method is a list of traits and letters. The weights are drawn towards the fixed rule's.

    It is a logistic regression on which of two candidates is worth more, and by how much.
    """
    pairs = [
        (np.subtract(better, worse, dtype=float), WORTH[high] - WORTH[low], 1 / len(method))
        for method in methods
        for better, high in method
        for worse, low in method
        if WORTH[high] > WORTH[low]
    ]
    differences = np.array([each[0] for each in pairs]).reshape(-1, len(FIXED))
    differences *= [name not in without for name in Traits._fields]
    stakes = np.array([4 * gap * share for _, gap, share in pairs])
    weights = FIXED.copy()
    for _ in range(_STEPS):
        chances = 1 / (1 + np.exp(-differences @ weights))
        slope = differences.T @ (stakes * (1 - chances)) - _RIDGE * (weights - FIXED)
        curvature = (differences.T * stakes * chances * (1 - chances)) @ differences
        weights += np.linalg.solve(curvature + _RIDGE * np.eye(len(FIXED)), slope)
    return weights


def chosen(method, weights):
    return max(method, key=lambda pair: np.dot(np.array(pair[0], dtype=float), weights))[1]


def held_out(methods, without=()):
    """The letter chosen for each method, by weights that were fitted on other methods."""
    letters = [""] * len(methods)
    for fold in range(_FOLDS):
        weights = fit([each for i, each in enumerate(methods) if i % _FOLDS != fold], without)
        letters[fold::_FOLDS] = [chosen(each, weights) for each in methods[fold::_FOLDS]]
    return letters


def comparison(methods):
    choosers = {
        "the fixed rule": [chosen(each, FIXED) for each in methods],
        "fitted, without the network's scores": held_out(methods, NETWORK_TRAITS),
        "fitted, with them": held_out(methods),
        "the best candidate": [max((x for _, x in each), key=WORTH.get) for each in methods],
    }
    yield f"{len(methods)} methods"
    for name, letters in choosers.items():
        counts = Counter(letter.upper() for letter in letters)
        shares = ", ".join(f"{each} {counts[each] / len(letters):.1%}" for each in "BGF")
        yield f"{name}: {shares}, mean worth {np.mean([WORTH[each] for each in letters]):.3f}"
