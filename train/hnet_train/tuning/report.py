"""Says what tuning gained on the held-out files, and how to use the result."""

import random
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hierarchynet.bundle.manifest import MANIFEST
from hnet_train.metrics import bleu_cn
from hnet_train.scoring.bootstrap import CONFIDENCE, Estimate, resampled_sums

_SAMPLES = 5


class Comparison(NamedTuple):
    """Three summaries of one held-out method."""

    file: str
    method: str
    yours: str
    before: str
    after: str
    is_repeat: bool = False  # the team wrote the same sentence in a training file


def report(comparisons: Sequence[Comparison], bundle: Path) -> Iterator[str]:
    yield from _samples(comparisons)
    before, after, gain = scores(comparisons)
    yield f"BLEU-CN on {len(comparisons)} held-out methods, with no comments left in their files:"
    for name, score, sign in (("before", before, ""), ("after", after, ""), ("gain", gain, "+")):
        yield f"  {name:<6} {_shown(score, sign)}"
    fresh = [each for each in comparisons if not each.is_repeat]
    if repeats := len(comparisons) - len(fresh):
        yield f"For {repeats} of them, you wrote the same sentence in a file that was trained on."
    if repeats and fresh:
        yield f"  gain   {_shown(scores(fresh)[2], '+')} on the other {len(fresh)}"
    yield ""
    yield f"The model is in {bundle}. It holds none of your files, but can repeat your comments."
    if gain.value <= 0:
        yield "It is no better than the model that you started from: keep that one."
        return
    if gain.low <= 0:
        yield "It is not clearly better: the gain could be chance. To try it anyway:"
    else:
        share = f" by {gain.value / before.value:.0%}" if before.value else ""
        yield f"It is better{share}. To use it in your editor and in hnet:"
    yield ""
    yield f"  {selecting_command(bundle)}"


def scores(comparisons: Sequence[Comparison]) -> tuple[Estimate, Estimate, Estimate]:
    """Before, after and the gain. Whole files are resampled, as one file's comments are alike."""
    files: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros(3))
    for each in comparisons:
        files[each.file] += (*(bleu_cn([t], [each.yours]) for t in (each.before, each.after)), 1)
    *sums, methods = resampled_sums(np.stack(list(files.values()))).T
    before, after = sums / methods
    return Estimate.of(before), Estimate.of(after), Estimate.of(after - before)


def selecting_command(bundle: Path) -> str:
    """The name comes from the model's checksums, so that a later tuning can be added beside it."""
    name = "tuned-" + sha256((bundle / MANIFEST).read_bytes()).hexdigest()[:6]
    folder = shlex.quote(str(bundle.resolve()))
    return f"hnet models add {folder} --name {name} && hnet models select {name}"


def _shown(score: Estimate, sign: str) -> str:
    interval = f"{CONFIDENCE:.0%} interval {score.low:{sign}.1f} to {score.high:{sign}.1f}"
    return f"{score.value:{sign}5.1f}  ({interval})"


def _samples(comparisons: Sequence[Comparison]) -> Iterator[str]:
    changed = [each for each in comparisons if each.before != each.after]
    yield f"{len(changed)} of {len(comparisons)} held-out summaries changed." + (
        " Some of them, drawn at random:" if changed else ""
    )
    for each in random.Random(0).sample(changed, min(_SAMPLES, len(changed))):
        yield ""
        yield f"{each.file}: {each.method}"
        yield f"  yours   {each.yours}"
        yield f"  before  {each.before}"
        yield f"  after   {each.after}"
    yield ""
