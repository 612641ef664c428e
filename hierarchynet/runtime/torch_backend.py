"""Runs a network in torch, on the CPU or on CUDA. The two graphs here are what gets exported."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from hierarchynet.hcr.features import Array, Inputs
from hierarchynet.model.network import HierarchyNet
from hierarchynet.model.weights import load_packed
from hierarchynet.runtime.backend import CANDIDATES, Encoded, Rows, Step
from hierarchynet.runtime.bundle import WEIGHTS, Bundle


def load_network(bundle: Bundle) -> HierarchyNet:
    network = HierarchyNet(bundle.config, bundle.vocabulary)
    load_packed(network, bundle.folder / WEIGHTS)
    return network


class EncoderGraph(nn.Module):
    def __init__(self, network: HierarchyNet) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: list[Tensor]) -> list[Tensor]:
        encoding = self.network.encode(Inputs(*inputs))
        hierarchy = encoding.hierarchy_attention.mean(1)
        return [encoding.vertex_weights, encoding.structure_share, *encoding.memory, hierarchy]


class StepGraph(nn.Module):
    def __init__(self, network: HierarchyNet) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, rows: list[Tensor], memory: list[Tensor], cache: list[Tensor]
    ) -> list[Tensor]:
        last_pieces, positions, lines, follows = rows
        probabilities, cache, attention = self.network.step(
            last_pieces, positions, lines, follows, memory, cache
        )
        best, pieces = probabilities.topk(CANDIDATES)
        return [pieces, best.log(), *cache, *attention]


class TorchBackend:
    def __init__(self, network: HierarchyNet, device: torch.device) -> None:
        network = network.to(device).eval()
        self._device, self.device = device, device.type
        self._encoder, self._decoder = EncoderGraph(network), StepGraph(network)

    @torch.inference_mode()
    def encode(self, inputs: Inputs[Array]) -> Encoded:
        weights, share, *memory, hierarchy = self._encoder(self._tensors(inputs))
        return Encoded(_array(weights), share.item(), memory, [], _array(hierarchy))

    @torch.inference_mode()
    def step(self, rows: Rows, memory: Sequence[Any], cache: Sequence[Any]) -> Step:
        pieces, scores, *cache, _, _, _ = self._decoder(self._tensors(rows), memory, cache)
        return Step(pieces[0].tolist(), scores[0].tolist(), cache)

    @torch.inference_mode()
    def attend(self, rows: Rows, encoded: Encoded) -> list[Array]:
        outputs = self._decoder(self._tensors(rows), encoded.memory, encoded.empty_cache)
        return [_array(each) for each in outputs[-3:]]

    def _tensors(self, arrays: Sequence[Array]) -> list[Tensor]:
        return [torch.from_numpy(array).to(self._device) for array in arrays]


def _array(batch_of_one: Tensor) -> Array:
    return batch_of_one[0].cpu().numpy()
