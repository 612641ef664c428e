"""Runs a network in torch, on the CPU or on CUDA. The two graphs here are what gets exported."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from hierarchynet.bundle.folder import WEIGHTS, Bundle
from hierarchynet.bundle.tensors import (
    CACHE,
    HIERARCHY_ATTENTION,
    MEMORY,
    NEXT,
    PROBABILITIES,
    STEP_ATTENTION,
)
from hierarchynet.hcr.features import Array, Inputs
from hierarchynet.inference.backend import CANDIDATES, Encoded, Named, Rows, Step, StepAttention
from hierarchynet.model.decoder import LayerMemory
from hierarchynet.model.layers import KeysAndValues
from hierarchynet.model.network import HierarchyNet, Memory
from hierarchynet.model.weights import load_packed

_SHARED_MEMORY = ("text", "pieces", "prompts")  # by every layer


def load_network(bundle: Bundle) -> HierarchyNet:
    network = HierarchyNet(bundle.config, bundle.vocabulary)
    load_packed(network, bundle.folder / WEIGHTS)
    return network


class EncoderGraph(nn.Module):
    def __init__(self, network: HierarchyNet) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        encoding = self.network.encode(Inputs(**inputs))
        return {
            "vertex_weights": encoding.vertex_weights,
            "structure_share": encoding.structure_share,
            **_named_memory(encoding.memory),
            HIERARCHY_ATTENTION: encoding.hierarchy_attention.mean(1),
        }


class StepGraph(nn.Module):
    def __init__(self, network: HierarchyNet) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        """The first step in torch has no cache among its inputs."""
        layers = range(self.network.config.decoder_layers)
        cache = [_pair(f"{CACHE}{i}", inputs) for i in layers if f"{CACHE}{i}.keys" in inputs]
        step = self.network.step(
            inputs["last_pieces"],
            inputs["positions"],
            inputs["lines"],
            inputs["follows"],
            _memory_in(inputs, layers),
            cache,
        )
        best, pieces = step.probabilities.topk(CANDIDATES)
        return {
            "next_pieces": pieces,
            "log_probabilities": best.log(),
            **{NEXT + name: each for name, each in named_cache(step.cache).items()},
            "structure_attention": step.on_structure,
            "text_attention": step.on_text,
            "copy_attention": step.copy,
            PROBABILITIES: step.probabilities,
        }


class TorchBackend:
    def __init__(self, network: HierarchyNet, device: torch.device) -> None:
        network = network.to(device).eval()
        self._device, self.device = device, device.type
        self._encoder, self._decoder = EncoderGraph(network), StepGraph(network)

    @torch.inference_mode()
    def encode(self, inputs: Inputs[Array]) -> Encoded:
        given = self._encoder(self._tensors(inputs._asdict()))
        return Encoded(
            _array(given["vertex_weights"]),
            given["structure_share"].item(),
            memory_among(given),
            {},
            _array(given[HIERARCHY_ATTENTION]),
        )

    @torch.inference_mode()
    def step(self, rows: Rows, memory: Named, cache: Named) -> Step:
        given = self._decoder({**self._tensors(rows._asdict()), **memory, **cache})
        grown = (name for name in given if name.startswith(NEXT + CACHE))
        return Step(
            given["next_pieces"][0].tolist(),
            given["log_probabilities"][0].tolist(),
            {name.removeprefix(NEXT): given[name] for name in grown},
        )

    @torch.inference_mode()
    def attend(self, rows: Rows, encoded: Encoded) -> StepAttention:
        given = self._decoder({**self._tensors(rows._asdict()), **encoded.memory})
        return StepAttention(**{name: _array(given[name]) for name in STEP_ATTENTION})

    @torch.inference_mode()
    def predict(self, rows: Rows, encoded: Encoded) -> Array | None:
        given = self._decoder({**self._tensors(rows._asdict()), **encoded.memory})
        return _array(given[PROBABILITIES])

    def _tensors(self, arrays: Mapping[str, Array]) -> dict[str, Tensor]:
        return {name: torch.from_numpy(array).to(self._device) for name, array in arrays.items()}


def memory_among(tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {name: each for name, each in tensors.items() if name.startswith(MEMORY)}


def named_cache(cache: Sequence[KeysAndValues]) -> dict[str, Tensor]:
    named: dict[str, Tensor] = {}
    for index, pair in enumerate(cache):
        named |= _named_pair(f"{CACHE}{index}", pair)
    return named


def _named_memory(memory: Memory) -> dict[str, Tensor]:
    named: dict[str, Tensor] = {}
    for index, layer in enumerate(memory.layers):
        named |= _named_pair(f"{MEMORY}{index}.structure", layer.structure)
        named |= _named_pair(f"{MEMORY}{index}.text", layer.text)
    return named | {MEMORY + name: getattr(memory, name) for name in _SHARED_MEMORY}


def _memory_in(named: Mapping[str, Tensor], layers: range) -> Memory:
    own = [
        LayerMemory(_pair(f"{MEMORY}{i}.structure", named), _pair(f"{MEMORY}{i}.text", named))
        for i in layers
    ]
    return Memory(own, **{name: named[MEMORY + name] for name in _SHARED_MEMORY})


def _named_pair(name: str, pair: KeysAndValues) -> dict[str, Tensor]:
    return {f"{name}.keys": pair.keys, f"{name}.values": pair.values}


def _pair(name: str, named: Mapping[str, Tensor]) -> KeysAndValues:
    return KeysAndValues(named[f"{name}.keys"], named[f"{name}.values"])


def _array(batch_of_one: Tensor) -> Array:
    return batch_of_one[0].cpu().numpy()
