"""Each ablation cuts what it claims to, and no more."""

import json
import math
import random
from dataclasses import replace

import pytest
import torch

from hierarchynet.bundle.folder import Profile, shipped_calibration
from hierarchynet.config import MODEL_PRESETS
from hierarchynet.hcr.features import collate, featurize
from hierarchynet.hcr.representation import EdgeKind, build_hcr
from hierarchynet.inference.torch_backend import TorchBackend
from hierarchynet.model.network import HierarchyNet
from hierarchynet.project.context import Context
from hierarchynet.syntax.document import Document
from hierarchynet.syntax.members import parse_member
from hierarchynet.text.vocabulary import PAD
from hierarchynet.writing.summarizer import Summarizer
from hnet_server.cli.main import main as hnet
from hnet_server.ide.hover import HoverText
from hnet_train.ablation.rows import ROWS
from hnet_train.batches import batch_of
from hnet_train.corpus.store import Corpus
from hnet_train.export import export
from hnet_train.objective import Objective
from hnet_train.samples import Sample, Sampler, line_rows
from hnet_train.settings import TrainConfig
from hnet_train.vocabulary_training import learn_vocabulary
from tests.support import first_member

TINY = MODEL_PRESETS["tiny"]
METHOD = "int width(int a) { int b = a + 1; if (b > 2) { b = depth(b); log(b); } return b; }"
SHORT_NAMES = dict(zip(EdgeKind, ("ast", "ns", "cd", "df"), strict=True))
TABLE_3 = list(ROWS)[: list(ROWS).index("full")]
GATELESS = {"tokens", "no-hierarchy-attention", "concatenated-decoding"}
# The other rows differ from these in their edges alone.
ARCHITECTURES = [name for name in ROWS if not name.startswith("ast+") and name != "full"]


@pytest.fixture(scope="module")
def vocabulary(corpus):
    return learn_vocabulary(Corpus(corpus).by_source("train"), TINY)


def build(name, vocabulary):
    torch.manual_seed(0)
    network = HierarchyNet(ROWS[name].applied(TINY), vocabulary).eval()
    with torch.no_grad():
        for parameter in network.parameters():  # so that no layer starts out as a near no-op
            parameter.add_(0.1 * torch.randn_like(parameter))
    return network


def batch(network, vocabulary, without=None):
    hcr = build_hcr(parse_member(METHOD))
    if without:
        hcr.edges[without] = []
    rows = line_rows(
        [("summary", vocabulary.target.encode(["returns", "the", "width"]))], vocabulary
    )
    return batch_of([Sample(featurize(hcr, Context(), vocabulary), [(0, 0)], rows)], network.config)


def scores(network, batch):
    return network(batch.inputs, batch.lines)


@pytest.mark.parametrize("name", ROWS)
def test_a_row_reads_its_own_edges_and_no_others(name, vocabulary):
    network = build(name, vocabulary)
    whole = scores(network, batch(network, vocabulary))
    read = {
        short
        for kind, short in SHORT_NAMES.items()
        if not torch.equal(whole, scores(network, batch(network, vocabulary, without=kind)))
    }
    every = set(SHORT_NAMES.values())
    assert read == (every & set(name.split("+")) if name in TABLE_3 else every)


@pytest.mark.parametrize(("name", "reads"), [("tokens", False), ("subtrees", True)])
@pytest.mark.parametrize("part", ["parents", "owners", "is_subtree"])
def test_only_subtrees_bring_in_the_tree(name, reads, part, vocabulary):
    network = build(name, vocabulary)
    whole = batch(network, vocabulary)
    blank = {part: torch.zeros_like(getattr(whole.inputs, part))}
    changed = whole._replace(inputs=whole.inputs._replace(**blank))
    assert torch.equal(scores(network, whole), scores(network, changed)) != reads


@pytest.mark.parametrize(
    ("name", "in_text", "beside_text"),
    [
        ("full", True, True),
        ("no-hierarchy-attention", False, True),
        ("gate-decoding", True, False),
        ("concatenated-decoding", False, True),
    ],
)
def test_the_ways_that_the_graph_reaches_the_decoder(name, in_text, beside_text, vocabulary):
    network = build(name, vocabulary)
    whole = batch(network, vocabulary)
    encoding = network.encode(whole.inputs)
    other = network.encode(batch(network, vocabulary, without=EdgeKind.AST).inputs)
    assert torch.equal(encoding.memory.text, other.memory.text) != in_text
    (ours,), (theirs,) = encoding.memory.layers, other.memory.layers
    layers = [ours._replace(structure=theirs.structure)]
    mixed = encoding._replace(memory=encoding.memory._replace(layers=layers))
    assert torch.equal(scores(network, whole), network.score(mixed, whole.lines)) != beside_text
    attentions = [key for key in network.decoder.state_dict() if key.endswith("query.weight")]
    assert len(attentions) == (2 if name.endswith("decoding") else 3)


def test_without_the_selector_every_node_is_attended_to_but_only_tokens_are_copied(vocabulary):
    features = featurize(build_hcr(parse_member(METHOD)), Context(), vocabulary)
    tokens = (features.rows[:, 0] != PAD).sum()
    assert collate([features], [[(0, 0)]], TINY).token_mask.sum() == tokens < len(features.rows)
    network = build("no-token-selector", vocabulary)
    inputs = collate([features], [[(0, 0)]], network.config)
    memory = network.encode(inputs._make(map(torch.from_numpy, inputs))).memory
    assert memory.text.shape[1] == len(features.rows)
    zero, start = torch.tensor([[0]]), torch.tensor([[vocabulary.prompts["summary"]]])
    step = network.step(start, zero, zero, torch.tensor([[[True]]]), memory, [])
    assert step.copy.shape[-1] == tokens
    assert step.probabilities[0, 0, PAD] < 0.1 * step.copy.sum()


@pytest.mark.parametrize("name", ARCHITECTURES)
@pytest.mark.parametrize("graph_words_weight", [0.0, 0.2])
def test_every_parameter_learns_whatever_the_padding(name, graph_words_weight, corpus, vocabulary):
    network, rng = build(name, vocabulary), random.Random(0)
    sampler = Sampler(vocabulary, network.config, TrainConfig(structure_only_share=0.5))
    samples = [sampler.sample(example, rng) for example in Corpus(corpus).examples("train")[:4]]
    together = batch_of(samples, network.config)
    Objective(network, graph_words_weight)(together).backward()
    assert [key for key, p in network.named_parameters() if not p.grad.any()] == []
    alone = [scores(network, batch_of([sample], network.config)) for sample in samples]
    torch.testing.assert_close(scores(network, together), torch.cat(alone), atol=1e-4, rtol=1e-4)


# An export takes seconds. Between them, these rows take every branch.
@pytest.mark.parametrize(
    "name", ["tokens", "subtrees", "no-token-selector", "concatenated-decoding"]
)
def test_a_row_exports_describes_and_explains(name, vocabulary, tmp_path, capsys):
    network, member = build(name, vocabulary), parse_member(METHOD)
    optimizer = torch.optim.Adam(network.parameters(), 3e-3)
    for _ in range(25):
        optimizer.zero_grad()
        scores(network, batch(network, vocabulary)).sum().neg().backward()
        optimizer.step()
    profile = Profile(network.config, vocabulary, network.config.tasks, shipped_calibration())
    export(network, profile, {}, tmp_path / "bundle")
    exported = Summarizer.load(tmp_path / "bundle")
    in_torch = Summarizer(profile, TorchBackend(network, torch.device("cpu")))
    for summarizer in (exported, in_torch):
        assert summarizer.describe(member).summary == "Returns the width."
        explanation = summarizer.explain(member)
        assert math.isnan(explanation.structure_share) == (name in GATELESS)
        assert sum(subtree.share for subtree in explanation.subtrees) == pytest.approx(1)
        assert len(explanation.words) == 3
        for word in explanation.words:
            shares = sum(token.share for token in word.tokens) + word.context_share
            assert shares == pytest.approx(1, abs=1e-4)
            assert all(token.end > token.start for token in word.tokens)

    source = tmp_path / "Box.java"
    source.write_text(f"class Box {{ {METHOD} }}")
    document = Document(source.read_bytes())
    hover = HoverText(document, exported.explain(first_member(source.read_text())), False)
    assert ("Gate" in hover.of_member()) != (name in GATELESS)
    assert hnet(["explain", f"{source}:1", "--json", "--model", str(tmp_path / "bundle")]) == 0
    assert (json.loads(capsys.readouterr().out)["structure_share"] is None) == (name in GATELESS)


@pytest.mark.parametrize(
    "switches",
    [
        {"decoding": "parallel"},
        {"decoding": "gate", "hierarchy_attention": False},
        {"decoding": "gate", "subtrees": False},
        {"decoding": "concatenated", "subtrees": False},
    ],
)
def test_a_decoding_with_nothing_to_read_is_refused(switches):
    with pytest.raises(ValueError, match=r"model\.decoding"):
        replace(TINY, **switches).check()
