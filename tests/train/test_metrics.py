import math
import subprocess
import sys
import tracemalloc
from functools import cache

import numpy as np
import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from hnet_train import metrics
from hnet_train.scoring.bootstrap import Estimate, resampled_sums
from hnet_train.scoring.library_metrics import meteor
from hnet_train.scoring.scores import BLEU_CN, METRICS, Scores

# The last two columns are CIDEr and ROUGE-L from pycocoevalcap 1.2.
PINNED = [
    ("returns the size of the list .", "returns the size of this list .", 4.815748, 0.857143),
    ("closes the the stream", "flushes and then closes the stream .", 2.426871, 0.519886),
    ("adds an item .", "adds an item .", 10.0, 1.0),
    ("", "returns the name .", 0.0, 0.0),
    (
        "queue the empties",
        "empties the queue of all pending tasks , oldest first .",
        0.503213,
        0.129512,
    ),
    ("size", "returns the size .", 1.847788, 0.360947),
]
PREDICTIONS, REFERENCES, *_ = zip(*PINNED, strict=True)

words = st.lists(st.sampled_from(["a", "b", "c", "adds", "add", "."]), max_size=9)
sentences = words.map(" ".join)


def test_bleu_cn_by_hand():
    score = metrics.bleu_cn(["Adds it.", "", "no"], ["adds it .", "a", "yes"])
    assert score == pytest.approx(100 / 3)
    score = metrics.bleu_cn(["a b c"], ["a b d"])
    assert score == pytest.approx(100 * (2 / 3 * 2 / 3 * 1 / 2) ** 0.25)


def test_bleu_ncs_by_hand():
    score = metrics.sentence_bleu_ncs("a b c".split(), "a b d e".split())
    assert score == pytest.approx(math.exp(1 - 4 / 3) * (3 / 4 * 2 / 3 * 1 / 2) ** 0.25)


def test_f1_counts_repeats_and_ignores_order():
    assert metrics.f1("b a a a".split(), "a a b c d e".split()) == pytest.approx(0.6)


def test_meteor_matches_stems_but_not_synonyms():
    assert meteor(["closing", "items"], ["closes", "item"]) == pytest.approx(1 - 0.5 / 2**3)
    assert meteor(["car"], ["automobile"]) == 0


@pytest.mark.parametrize(("prediction", "reference", "cider", "rouge"), PINNED)
def test_cider_and_rouge_match_pycocoevalcap(prediction, reference, cider, rouge):
    pair = prediction.split(), reference.split()
    assert metrics.Cider(map(str.split, REFERENCES))(*pair) == pytest.approx(cider, abs=1e-6)
    assert metrics.rouge_l(*pair) == pytest.approx(rouge, abs=1e-6)


@given(words, words)
def test_rouge_finds_the_longest_common_subsequence(ours, theirs):
    @cache
    def longest(i, j):
        if i == len(ours) or j == len(theirs):
            return 0
        if ours[i] == theirs[j]:
            return 1 + longest(i + 1, j + 1)
        return max(longest(i + 1, j), longest(i, j + 1))

    expected = 2.44 * longest(0, 0) / (len(ours) + 1.44 * len(theirs) or 1)
    assert metrics.rouge_l(ours, theirs) == pytest.approx(expected)


@settings(max_examples=15)
@given(st.lists(st.tuples(sentences, sentences), min_size=1, max_size=6))
def test_any_rows_score_within_range_and_as_the_whole_text_does(pairs):
    ours, theirs = zip(*pairs, strict=True)
    scores = Scores(theirs, {"ours": ours})
    for name in METRICS:
        estimate, top = scores.of("ours", name), 10 if name == "CIDEr" else 100
        assert 0 <= estimate.low <= estimate.high <= top + 1e-9
    whole = sacrebleu.corpus_bleu(ours, [theirs], tokenize="none", smooth_method="none")
    assert scores.of("ours", "corpus BLEU").value == pytest.approx(whole.score)
    assert scores.of("ours").value == pytest.approx(metrics.bleu_cn(ours, theirs))


def test_prose_scores_as_its_tokens_do():
    systems = {"prose": ["Stops the `phase`."], "tokens": ["stops the phase ."]}
    scores = Scores(["Stops the phase, once."], systems)
    assert all(scores.of("prose", name) == scores.of("tokens", name) for name in METRICS)


def test_a_gain_is_paired():
    scores = Scores(REFERENCES, {"one": PREDICTIONS, "same": PREDICTIONS}, [BLEU_CN])
    assert scores.of("one").high - scores.of("one").low > 10
    gain = scores.gain("same", "one")
    assert (gain.value, gain.low, gain.high) == pytest.approx((0, 0, 0))


def test_the_interval_of_a_mean_is_the_normal_one_and_takes_little_memory():
    values = np.random.default_rng(1).uniform(size=(30_000, 1))
    tracemalloc.start()
    estimate = Estimate.of(resampled_sums(values)[:, 0] / len(values))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    margin = 1.96 * values.std() / math.sqrt(len(values))
    assert estimate.value == pytest.approx(values.mean())
    assert estimate.value - estimate.low == pytest.approx(margin, rel=0.12)
    assert estimate.high - estimate.value == pytest.approx(margin, rel=0.12)
    assert peak < 50e6  # every resample at once would take 240 MB


def test_bleu_cn_imports_no_heavy_library():
    script = "import sys, hnet_train.metrics; print({'numpy', 'nltk'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
