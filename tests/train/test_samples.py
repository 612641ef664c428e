import random
from dataclasses import replace

import pytest

from hierarchynet.bundle.folder import Bundle
from hierarchynet.config import MODEL_PRESETS
from hierarchynet.hcr.representation import build_hcr
from hierarchynet.syntax.members import parse_member
from hnet_train.batches import batch_of, group
from hnet_train.corpus.store import Corpus, Example
from hnet_train.deletion import RANDOM, DeletionTest
from hnet_train.detail import is_detailed
from hnet_train.samples import Sampler
from hnet_train.settings import TrainConfig

RESET = "void reset() { queue.clear(); timer.cancel(); }"


def example(code, summary="Resets it."):
    return Example("A.java", "Player", code, summary, {}, (), 0)


def sampler(**settings):
    return Sampler(Bundle.open().vocabulary, MODEL_PRESETS["deep"], TrainConfig(**settings))


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ("Clears the queue and cancels the timer", True),
        ("Resets this player", False),
        ("Empties the queue so that skipped songs never play twice", False),
    ],
)
def test_detail_goes_past_the_name_and_stays_with_the_code(summary, expected):
    assert is_detailed(summary, "reset", "Player", build_hcr(parse_member(RESET))) == expected


def test_a_hidden_name_leaves_the_input_and_becomes_a_target():
    hiding = sampler(hidden_name_share=1.0)
    (name,) = hiding.vocabulary.source.of_word("reset")
    sample = hiding.sample(example(RESET), random.Random(0))
    assert name not in sample.features.rows[:, 0]
    assert [Bundle.open().vocabulary.prompts["name"], name] in sample.pieces[:, :2].tolist()


def test_batches_keep_to_both_limits_and_lose_nothing(corpus):
    examples = Corpus(corpus).examples("train")
    groups = group(sampler(batch_size=8, batch_nodes=200), examples, random.Random(0))
    shapes = [batch_of(each, MODEL_PRESETS["deep"]).inputs.pieces.shape for each in groups]
    assert sum(size for size, _ in shapes) == len(examples)
    assert all(size <= 8 and size * nodes <= 200 for size, nodes in shapes)


def test_the_deletion_test_finds_the_one_statement_that_matters(daring):
    noise = "int i = 0; i++; i--; "
    method = example(f"String foo() {{ {noise} return this.wombatColour; }}")
    test = DeletionTest(daring)
    drops = test.drops(method)
    assert drops["what users see"] == drops["the best in hindsight"] > 2 * drops[RANDOM] > 0
    assert test.drops(replace(method, code=RESET)) is None
