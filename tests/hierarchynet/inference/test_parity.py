"""The shipped model: ONNX against torch, and cached against naive decoding."""

from unittest.mock import patch

import numpy as np
import pytest
import torch

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.bundle.folder import Bundle
from hierarchynet.bundle.manifest import GRAPHS
from hierarchynet.hcr.features import Inputs, collate, featurize
from hierarchynet.hcr.representation import build_hcr
from hierarchynet.inference.onnx_backend import OnnxBackend
from hierarchynet.inference.search import Line, Verdict, search
from hierarchynet.inference.torch_backend import load_network
from hierarchynet.model.network import Lines
from hierarchynet.project.context import Context
from hierarchynet.syntax.members import members, parse_member
from hierarchynet.syntax.parsing import parse
from hierarchynet.writing.summarizer import Summarizer
from tests.support import CASES
from tools.paths import EXAMPLE
from tools.stress.replay import Recorder

FILES = [EXAMPLE, CASES / "BodylessVoidBox.java", CASES / "ThrowsMix.java"]
MEMBERS = [member for path in FILES for member in members(parse(path.read_bytes()))]


class AnyLine:
    def allows(self, pieces, piece):
        return True

    def finish(self, pieces, surprises):
        return Verdict(str(pieces), 1.0)


@pytest.fixture(scope="module")
def in_torch():
    return Summarizer.load(backend="torch", device="cpu")


def recorded_search(summarizer, member):
    bundle = summarizer.bundle
    features = featurize(build_hcr(member), Context(member.owner), bundle.vocabulary)
    inputs = collate(
        [features], [[(0, 0), *((t.start, t.end) for t in complete_tags(member))]], bundle.config
    )
    tasks = ["summary", *(tag.kind for tag in complete_tags(member))]
    lines = [Line(task, AnyLine(), 3) for task in tasks]
    recorder = Recorder(summarizer.backend)
    encoded = recorder.encode(inputs)
    search(recorder, encoded, lines, bundle)
    assert len(recorder.steps) > 3
    return inputs, encoded, list(zip(recorder.searches[0][1], recorder.steps, strict=True))


@pytest.fixture(scope="module", params=GRAPHS)
def graphs(request, summarizer):
    """Each device's graphs, on the CPU, and how far their probabilities may be from torch's.

    The gate is near 0.01, so for it that tolerance is a share of its value.
    """
    paths = summarizer.bundle.graphs(request.param)
    with patch.object(Bundle, "graphs", return_value=paths):
        return OnnxBackend(summarizer.bundle), {"cpu": 0.1, "cuda": 0.04}[request.param]


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.name)
def test_onnx_follows_torch_step_by_step(graphs, in_torch, member):
    backend, tolerance = graphs
    inputs, expected, steps = recorded_search(in_torch, member)
    encoded = backend.encode(inputs)
    np.testing.assert_allclose(encoded.vertex_weights, expected.vertex_weights, atol=0.02)
    assert encoded.structure_share == pytest.approx(expected.structure_share, rel=tolerance)
    cache = encoded.empty_cache
    for rows, wanted in steps:
        pieces, scores, cache = backend.step(rows, encoded.memory, cache)
        np.testing.assert_allclose(np.exp(scores), np.exp(wanted.log_probabilities), atol=tolerance)
        assert all(
            theirs[0] in ours[:3] for ours, theirs in zip(pieces, wanted.pieces, strict=True)
        )


@pytest.mark.parametrize("member", MEMBERS[2:4], ids=lambda member: member.name)
@torch.no_grad()
def test_cached_decoding_matches_scoring_each_prefix_afresh(in_torch, member):
    network = load_network(in_torch.bundle).eval()
    inputs, _, steps = recorded_search(in_torch, member)
    tensors = Inputs(*map(torch.from_numpy, inputs))
    fed = np.concatenate([rows.last_pieces[0] for rows, _ in steps])
    for rows, step in steps[::3]:
        for row, follows in enumerate(rows.follows[0]):
            prefix = torch.from_numpy(fed[: len(follows)][follows])[None]
            targets = torch.full_like(prefix, step.pieces[row][0])
            positions = torch.arange(prefix.shape[1])[None]
            lines = Lines(prefix, targets, positions, torch.full_like(prefix, rows.lines[0, row]))
            naive = network(tensors, lines)[-1].item()
            assert naive == pytest.approx(step.log_probabilities[row][0], abs=1e-3)


def test_both_back_ends_write_the_same_lines_nearly_always(summarizer, in_torch):
    def lines(system):
        described = [system.describe(member) for member in MEMBERS]
        return [text for d in described for text in (d.summary, *(text for _, text in d.tags))]

    same = [ours == theirs for ours, theirs in zip(lines(summarizer), lines(in_torch), strict=True)]
    assert np.mean(same) >= 0.8


@pytest.mark.parametrize("code", ["A() {}", "A() { try { } finally { } while (true) { break; } }"])
def test_a_member_may_have_more_vertices_than_tokens(graphs, in_torch, code):
    inputs, expected, steps = recorded_search(in_torch, parse_member(code))
    assert inputs.vertex_mask.size >= inputs.token_mask.size
    backend, tolerance = graphs
    rows = steps[0][0]
    ours, theirs = (
        backend.attend(rows, backend.encode(inputs)),
        in_torch.backend.attend(rows, expected),
    )
    for pair in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(*pair, atol=tolerance)
