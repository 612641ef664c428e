"""The processes that train one network: those that torchrun started, or this one alone."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import torch
from torch import distributed, nn
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from hierarchynet.errors import HierarchyNetError
from hierarchynet.model.devices import choose_device

T = TypeVar("T")


@dataclass(frozen=True)
class Team:
    device: torch.device
    rank: int = 0
    size: int = 1

    @classmethod
    @contextmanager
    def join(cls, device_name: str) -> Iterator[Self]:
        device = choose_device(device_name)
        if not distributed.is_torchelastic_launched():
            yield cls(device)
            return
        if device.type == "cuda":
            device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
            if device.index >= torch.cuda.device_count():
                raise HierarchyNetError("torchrun started more processes than there are GPUs")
            torch.cuda.set_device(device)
        distributed.init_process_group("cpu:gloo,cuda:nccl" if device.type == "cuda" else "gloo")
        try:
            yield cls(device, distributed.get_rank(), distributed.get_world_size())
        finally:
            distributed.destroy_process_group()

    @property
    def leads(self) -> bool:
        """The leader validates, reports and writes checkpoints."""
        return self.rank == 0

    def say(self, message: str) -> None:
        if self.leads:
            tqdm.write(message)

    def in_parallel(self, module: nn.Module) -> nn.Module:
        """Starts every process from the leader's weights, and averages their gradients."""
        return DistributedDataParallel(module) if distributed.is_initialized() else module

    def deal(self, parts: Sequence[T] | None, dealer: int) -> T:
        """Returns this process's one of `parts`, which only the dealer has."""
        if self.size == 1 and parts:
            return parts[0]
        received: list[Any] = [None]
        distributed.scatter_object_list(received, list(parts) if parts else None, dealer)
        return received[0]

    def from_leader(self, value: T) -> T:
        return self.deal([value] * self.size if self.leads else None, 0)

    def largest(self, *values: float) -> list[float]:
        """Returns the largest of each value over all processes."""
        tensor = torch.tensor(values, dtype=torch.float64)
        if self.size > 1:
            distributed.all_reduce(tensor, distributed.ReduceOp.MAX)
        return tensor.tolist()
