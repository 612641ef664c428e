"""Writes a bundle: 8-bit weights, stored once, and ONNX graphs that point into them."""

import copy
import logging
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx.external_data_helper import set_external_data
from safetensors.torch import save
from torch import Tensor, nn

from hierarchynet.bundle.folder import WEIGHTS, Profile, complete_folder
from hierarchynet.bundle.manifest import GRAPHS, MANIFEST
from hierarchynet.bundle.tensors import Tensors
from hierarchynet.hcr.features import collate, featurize
from hierarchynet.hcr.representation import build_hcr
from hierarchynet.inference.torch_backend import EncoderGraph, StepGraph, memory_among, named_cache
from hierarchynet.model.layers import KeysAndValues
from hierarchynet.model.network import HierarchyNet
from hierarchynet.model.weights import pack
from hierarchynet.project.context import Context
from hierarchynet.syntax.members import parse_member
from hierarchynet.text.vocabulary import Vocabulary
from hnet_train.cuda_graphs import for_cuda
from hnet_train.fused_attention import ATTENTION, OPSET, use_fused_attention
from hnet_train.int8_modules import use_int8_modules
from hnet_train.staging import new_folder

_INLINE_BYTES = 1024
_TRACED_METHOD = "int max(int a, int b) { if (a < b) return b; return a; }"
# The axes whose size varies from run to run, for each input that has more than axis 1.
_VARYING_AXES = {"adjacency": (1, 3), "focus": (1, 2), "follows": (1, 2)}


def export(
    network: HierarchyNet, profile: Profile, provenance: dict[str, Any], folder: Path
) -> None:
    """The manifest appears only when the bundle is complete."""
    with new_folder(folder, MANIFEST) as staged:
        weights = save(pack(network))
        (staged / WEIGHTS).write_bytes(weights)
        graphs = _graphs(network, profile.vocabulary)
        encoder, decoder = graphs["encoder"].graph, graphs["decoder"].graph
        ends = encoder.input, encoder.output, decoder.input, decoder.output
        tensors = Tensors(*([value.name for value in end] for end in ends))
        for part, graph in graphs.items():
            _point_into(weights, graph)
            for device, model in (("cuda", for_cuda(graph)), ("cpu", graph)):
                _drop_shapes(model)
                (staged / GRAPHS[device][part]).write_bytes(model.SerializeToString())
        complete_folder(staged, profile, tensors, provenance)


@torch.no_grad()
def _graphs(network: HierarchyNet, vocabulary: Vocabulary) -> dict[str, onnx.ModelProto]:
    config = network.config
    network = copy.deepcopy(network).cpu().eval()
    use_int8_modules(network)
    use_fused_attention(network)
    member = parse_member(_TRACED_METHOD)
    assert member is not None
    features = featurize(build_hcr(member), Context(), vocabulary)
    arrays = collate([features], [[(0, 0)] * 2], config)._asdict()
    inputs = {name: torch.from_numpy(array) for name, array in arrays.items()}
    memory = memory_among(EncoderGraph(network)(inputs))
    beams, cached = 3, 5
    cache = KeysAndValues(*torch.zeros(2, 1, cached, config.width))
    step_inputs = {
        **dict.fromkeys(("last_pieces", "positions", "lines"), torch.zeros(1, beams).long()),
        "follows": torch.ones(1, beams, cached + beams, dtype=torch.bool),
        **memory,
        **named_cache([cache] * config.decoder_layers),
    }
    return {
        "encoder": _trace(EncoderGraph(network), inputs),
        "decoder": _trace(StepGraph(network), step_inputs),
    }


def _trace(graph: nn.Module, inputs: dict[str, Tensor]) -> onnx.ModelProto:
    # The exporter would take two names for one tensor as one input.
    inputs = {name: each.contiguous().clone() for name, each in inputs.items()}
    shapes = {
        name: dict.fromkeys(_VARYING_AXES.get(name, (1,)), torch.export.Dim.DYNAMIC)
        for name in inputs
    }
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            graph.eval(),
            kwargs={"inputs": inputs},
            input_names=list(inputs),
            output_names=list(graph(inputs)),
            dynamic_shapes={"inputs": shapes},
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
