"""Turns the evidence about a line into the chance that it is true, by logistic regression."""

from math import exp, log

from hierarchynet.bundle.calibration import Calibration, Evidence

_DOUBT_WEIGHT = 5.0  # a point of confidence is worth about this many percent of probability
_LEAST_LOG_ODDS = -700.0  # any lower, and the odds against would overflow a float


def confidence(evidence: Evidence, calibration: Calibration) -> float:
    weights = calibration.weights
    log_odds = sum(weights.get(name, 0) * value for name, value in evidence._asdict().items())
    return 1 / (1 + exp(-max(log_odds, _LEAST_LOG_ODDS)))


def doubt_penalty(confidence: float) -> float:
    """What the search takes from a line's merit, in nats."""
    return -_DOUBT_WEIGHT * log(confidence)
