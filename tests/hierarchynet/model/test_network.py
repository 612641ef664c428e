import random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from hierarchynet.config import MODEL_PRESETS
from hierarchynet.hcr.features import relation_count
from hierarchynet.model.graph_encoder import VERTEX, GraphLayer
from hierarchynet.model.network import HierarchyNet
from hierarchynet.model.tree_encoder import child_weights
from hierarchynet.model.weights import dequantize, quantize
from hnet_train.batches import batch_of
from hnet_train.corpus.store import Corpus
from hnet_train.samples import Sampler
from hnet_train.settings import TrainConfig
from hnet_train.vocabulary_training import learn_vocabulary


def build(corpus, preset):
    torch.manual_seed(0)
    config, sources = MODEL_PRESETS[preset], Corpus(corpus).by_source("train")
    vocabulary = learn_vocabulary(sources, config)
    sampler = Sampler(vocabulary, config, TrainConfig(context_share=0.5))
    rng = random.Random(0)
    samples = [sampler.sample(example, rng) for example in sources[0][:6]]
    return HierarchyNet(config, vocabulary).eval(), samples


def test_a_result_depends_on_neither_batch_nor_padding(corpus):
    network, samples = build(corpus, "tiny")
    with torch.no_grad():
        for parameter in network.parameters():  # so that no layer starts out as a near no-op
            parameter.add_(0.2 * torch.randn_like(parameter))
    assert len({len(sample.features.rows) // 8 for sample in samples}) > 1
    together = network(*batch_of(samples, network.config)[:2])
    alone = torch.cat([network(*batch_of([sample], network.config)[:2]) for sample in samples])
    torch.testing.assert_close(together, alone, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("preset", ["tiny", "paper"])
def test_every_layer_takes_part(corpus, preset):
    network, samples = build(corpus, preset)
    network(*batch_of(samples[:2], network.config)[:2]).sum().backward()
    idle = [name for name, p in network.named_parameters() if p.grad is None or not p.grad.any()]
    assert idle == []
    has_additions = preset != "paper"
    assert (network.target_tokens.weight is network.sequence_encoder.tokens.weight) == has_additions
    assert (network.copy_head is not None) == has_additions


@pytest.mark.parametrize(("vertices", "density"), [(1, 0.0), (7, 0.02), (12, 0.3)])
def test_the_dense_graph_layer_matches_torch_geometric(vertices, density):
    torch.manual_seed(vertices)
    config = MODEL_PRESETS["tiny"]
    layer = GraphLayer(config)
    for parameter in layer.parameters():
        torch.nn.init.normal_(parameter, std=0.3)
    states = torch.randn(vertices, config.width)
    adjacency = (torch.rand(vertices, relation_count(config), vertices) < density).float()
    edges = {kind: adjacency[:, i].T.nonzero().T for i, kind in enumerate(layer.conv.edge_types)}
    expected = layer.conv({VERTEX: states}, edges)[VERTEX]
    dense = layer.convolve(states[None], adjacency[None])[0]
    torch.testing.assert_close(dense, expected, atol=1e-4, rtol=1e-4)


def test_children_shade_from_the_left_matrix_to_the_right():
    left, right = child_weights(torch.tensor([[-1, 0, 0, 2, 0]]))
    assert left[0, 0].tolist() == [0, 1, 0.5, 0, 0]
    assert right[0, 0].tolist() == [0, 0, 0.5, 0, 1]
    assert left[0, 2].tolist() == right[0, 2].tolist() == [0, 0, 0, 0.5, 0]


@pytest.mark.parametrize(("name", "steps"), [("output.weight", 127), ("gate.weight", 127 / 2)])
def test_quantization_errs_by_half_a_step_at_most(name, steps):
    torch.manual_seed(0)
    matrix = torch.randn(5, 128) * torch.tensor([[0.0], [1e-3], [1], [1], [50]])
    error = (dequantize(*quantize(name, matrix)) - matrix).abs()
    assert (error <= matrix.abs().amax(1, keepdim=True) / (2 * steps - 1)).all()


@given(arrays(np.float32, (3, 8), elements=st.floats(-8, 8, width=32)))
def test_no_two_neighbouring_signed_codes_can_saturate_16_bits(matrix):
    codes, _ = quantize("gate.weight", torch.from_numpy(matrix))
    assert codes.dtype == torch.int8
    assert (255 * (codes[::2].int() + codes[1::2]).abs() < 2**15).all()
