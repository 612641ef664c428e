"""Writes a bundle: 8-bit weights, stored once, and ONNX graphs that point into them."""

import copy
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx.external_data_helper import set_external_data
from safetensors.torch import save
from torch import Tensor, nn

from hierarchynet.hcr.features import collate, featurize
from hierarchynet.hcr.representation import build_hcr
from hierarchynet.java.context import Context
from hierarchynet.java.members import parse_member
from hierarchynet.model.network import HierarchyNet
from hierarchynet.model.weights import pack
from hierarchynet.runtime.bundle import GRAPHS, MANIFEST, WEIGHTS, Bundle
from hierarchynet.runtime.torch_backend import EncoderGraph, StepGraph
from hierarchynet.text.vocabulary import Vocabulary
from hnet_train.cuda_graphs import for_cuda
from hnet_train.fused_attention import ATTENTION, OPSET, use_fused_attention
from hnet_train.int8_modules import use_int8_modules
from hnet_train.staging import new_folder

_INLINE_BYTES = 1024
_TRACED_METHOD = "int max(int a, int b) { if (a < b) return b; return a; }"
_Axes = Sequence[Sequence[Sequence[int]]]
# The axes of each input whose size varies from run to run.
_INPUT_AXES = [(1,)] * 9 + [(1, 3), (1, 2)]
_ROW_AXES = [(1,), (1,), (1,), (1, 2)]


def export(
    network: HierarchyNet, vocabulary: Vocabulary, provenance: dict[str, Any], folder: Path
) -> None:
    """The manifest appears only when the bundle is complete."""
    with new_folder(folder, MANIFEST) as staged:
        weights = save(pack(network))
        (staged / WEIGHTS).write_bytes(weights)
        graphs = _graphs(network, vocabulary)
        for graph, on_cpu, on_cuda in zip(graphs, GRAPHS["cpu"], GRAPHS["cuda"], strict=True):
            _point_into(weights, graph)
            for name, model in ((on_cuda, for_cuda(graph)), (on_cpu, graph)):
                _drop_shapes(model)
                (staged / name).write_bytes(model.SerializeToString())
        Bundle(staged, network.config, vocabulary, provenance).write_manifest()


@torch.no_grad()
def _graphs(network: HierarchyNet, vocabulary: Vocabulary) -> list[onnx.ModelProto]:
    config = network.config
    network = copy.deepcopy(network).cpu().eval()
    use_int8_modules(network)
    use_fused_attention(network)
    member = parse_member(_TRACED_METHOD)
    assert member is not None
    features = featurize(build_hcr(member), Context(), vocabulary)
    inputs = [torch.from_numpy(array) for array in collate([features], [[(0, 0)] * 2], config)]
    memory = [each.contiguous() for each in EncoderGraph(network)(inputs)[2:-1]]
    beams, cached = 3, 5
    rows = [torch.zeros(1, beams, dtype=torch.int64) for _ in range(3)]
    rows.append(torch.ones(1, beams, cached + beams, dtype=torch.bool))
    cache = [torch.zeros(1, cached, config.width) for _ in range(2 * config.decoder_layers)]
    step_axes: _Axes = [_ROW_AXES, [(1,)] * len(memory), [(1,)] * len(cache)]
    return [
        _trace(EncoderGraph(network), [inputs], [_INPUT_AXES]),
        _trace(StepGraph(network), [rows, memory, cache], step_axes),
    ]


def _trace(graph: nn.Module, arguments: list[list[Tensor]], axes: _Axes) -> onnx.ModelProto:
    shapes = [[dict.fromkeys(each, torch.export.Dim.DYNAMIC) for each in group] for group in axes]
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            graph.eval(),
            tuple(arguments),
            dynamic_shapes=tuple(shapes),
            opset_version=OPSET,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    # The exporter's notes hold stack traces, and with them the paths of this machine.
    parts = model.graph
    for part in (
        parts,
        *parts.node,
        *parts.input,
        *parts.output,
        *parts.initializer,
        *parts.value_info,
    ):
        part.ClearField("metadata_props")
    return model


def _drop_shapes(model: onnx.ModelProto) -> None:
    """Keeps those of attention's inputs: without them, ONNX Runtime 1.23 infers a wrong one."""
    graph = model.graph
    inputs = {name for node in graph.node if node.op_type == ATTENTION for name in node.input}
    kept = [value for value in graph.value_info if value.name in inputs]
    graph.ClearField("value_info")
    graph.value_info.extend(kept)


def _point_into(weights: bytes, model: onnx.ModelProto) -> None:
    """Replaces each of the graph's tensors that the weights file holds with its place there."""
    for tensor in model.graph.initializer:
        content = tensor.raw_data
        if len(content) > _INLINE_BYTES and (offset := weights.find(content)) >= 0:
            set_external_data(tensor, WEIGHTS, offset, len(content))
            tensor.ClearField("raw_data")
