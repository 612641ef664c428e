"""Serving on CUDA where there is one, and what happens where there is none."""

import numpy as np
import pytest
import torch

from hierarchynet.errors import HierarchyNetError
from hierarchynet.inference.onnx_backend import has_cuda_provider
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from hierarchynet.writing.summarizer import Summarizer
from tools.paths import EXAMPLE

MEMBERS = members(parse(EXAMPLE.read_bytes()))
HAS_CUDA = {"torch": torch.cuda.is_available()}
HAS_CUDA["onnx"] = HAS_CUDA["torch"] and has_cuda_provider()


@pytest.mark.parametrize("backend", HAS_CUDA)
def test_without_cuda_auto_takes_the_cpu_and_asking_for_it_is_an_error(backend):
    if HAS_CUDA[backend]:
        pytest.skip("CUDA works here")
    assert Summarizer.load(backend=backend).backend.device == "cpu"
    with pytest.raises(HierarchyNetError, match="CUDA was asked for"):
        Summarizer.load(backend=backend, device="cuda")


@pytest.mark.parametrize("backend", HAS_CUDA)
def test_auto_takes_cuda_which_matches_the_cpu(backend):
    if not HAS_CUDA[backend]:
        pytest.skip(f"no CUDA device for {backend}")
    on_cuda = Summarizer.load(backend=backend)
    on_cpu = Summarizer.load(backend="torch", device="cpu")
    assert on_cuda.backend.device == "cuda"
    traces = [[each.trace(each.read(m)) for each in (on_cuda, on_cpu)] for m in MEMBERS]
    same = [(ours, theirs) for ours, theirs in traces if ours.summary == theirs.summary]
    assert len(same) >= len(MEMBERS) - 1
    for ours, theirs in same:
        np.testing.assert_allclose(ours.attention.text, theirs.attention.text, atol=0.02)
