import json
import random

import pytest

from hierarchynet.syntax.members import parse_member
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.cli import main
from hnet_train.corpus.store import Corpus
from hnet_train.recipe import Recipe
from hnet_train.samples import Sampler
from hnet_train.vocabulary_training import learn_vocabulary

NOUNS = ("width", "height", "depth", "weight", "speed", "price")
SHRUNKEN = """
preset = "deepcom"
[model]
width = 64
heads = 4
feed_forward_width = 128
encoder_layers = 1
graph_layers = 1
decoder_layers = 1
dropout = 0
[training]
steps = 120
batch_size = 6
learning_rate = 3e-3
warmup_steps = 10
"""


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    root = tmp_path_factory.mktemp("paper")
    rows = [
        {"code": f'void put() {{ log("secret", {noun}); }}', "nl": f"Logs {noun}, to a LogSink"}
        for noun in NOUNS
    ]
    for split in ("train", "test"):
        (root / f"{split}.json").write_text("\n".join(map(json.dumps, rows)))
    assert main(["convert", "deepcom", str(root), "--out", str(root / "corpus")]) == 0
    return root / "corpus"


@pytest.mark.parametrize(
    ("name", "methods", "epochs"),
    [
        ("tl-codesum", 65_845, 70),
        ("deepcom", 295_967, 50),
        ("funcom-50", 1_014_893, 60),
        ("funcom", 1_911_669, 60),
    ],
)
def test_a_preset_runs_the_papers_network_for_its_epochs(name, methods, epochs):
    model, training = Recipe.load(name).model(), Recipe.load(name).training()
    assert (model.width, model.encoder_layers, model.decoder_layers) == (768, 12, 12)
    assert model.plain_text and model.mask_strings and not (model.copy_head or model.context)
    assert training.steps * training.batch_size / methods == pytest.approx(epochs, abs=0.1)
    assert training.steps == epochs * training.validate_every
    rising = training.steps * (1 - training.decay_share)
    assert rising == pytest.approx(training.warmup_steps, rel=0.01)


def test_each_vocabulary_has_its_size_and_a_long_summary_is_cut(converted):
    sizes = {"vocabulary_size": 160, "target_vocabulary_size": 155, "max_line_pieces": 3}
    recipe = Recipe.load("tl-codesum").changed({"model": sizes}, "test")
    examples = Corpus(converted).examples("train")
    vocabulary = learn_vocabulary([examples], recipe.model())
    assert (len(vocabulary.source), len(vocabulary.target)) == (160, 155)
    sampler = Sampler(vocabulary, recipe.model(), recipe.training())
    sample = sampler.sample(examples[0], random.Random(0))
    assert len(sample.pieces) == 3 + 1
    assert "<str>" in vocabulary.source.decode(sample.features.rows[:, 0])


def test_a_paper_model_writes_and_is_scored_on_lower_case_tokens(converted, tmp_path, capsys):
    config, run, bundle = (str(tmp_path / name) for name in ("small.toml", "run", "bundle"))
    (tmp_path / "small.toml").write_text(SHRUNKEN)
    assert main(["fit", str(converted), "--out", run, "--config", config]) == 0
    assert main(["export", run, "--out", bundle]) == 0
    summarizer = Summarizer.load(tmp_path / "bundle")
    assert "secret" not in summarizer.bundle.vocabulary.source.texts
    member = parse_member('void put() { log("other", speed); }')
    assert summarizer.describe(member).summary == "logs speed , to a logsink"
    capsys.readouterr()
    assert main(["eval", str(converted), "--model", bundle, "--split", "test", "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)["scores"]["model"]
    assert scores["BLEU-CN"]["value"] == scores["BLEU-NCS"]["value"] == pytest.approx(100)
