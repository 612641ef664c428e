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
        return [encoding.vertex_weights, encoding.structure_share, *encoding.memory]


class StepGraph(nn.Module):
    def __init__(self, network: HierarchyNet) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, rows: list[Tensor], memory: list[Tensor], cache: list[Tensor]
    ) -> list[Tensor]:
        last_pieces, positions, lines, follows = rows
        probabilities, cache = self.network.step(
            last_pieces, positions, lines, follows, memory, cache
        )
        best, pieces = probabilities.topk(CANDIDATES)
        return [pieces, best.log(), *cache]


class TorchBackend:
    def __init__(self, network: HierarchyNet, device: torch.device) -> None:
        network = network.to(device).eval()
        self._device = device
        self._encoder, self._decoder = EncoderGraph(network), StepGraph(network)

    @torch.inference_mode()
    def encode(self, inputs: Inputs[Array]) -> Encoded:
        weights, share, *memory = self._encoder(self._tensors(inputs))
        return Encoded(weights[0].cpu().numpy(), share.item(), memory, [])

    @torch.inference_mode()
    def step(self, rows: Rows, memory: Sequence[Any], cache: Sequence[Any]) -> Step:
        pieces, scores, *cache = self._decoder(self._tensors(rows), memory, cache)
        return Step(pieces[0].tolist(), scores[0].tolist(), cache)

    def _tensors(self, arrays: Sequence[Array]) -> list[Tensor]:
        return [torch.from_numpy(array).to(self._device) for array in arrays]
