"""Chooses the torch device."""

import torch

from hierarchynet.errors import HierarchyNetError


def choose_device(name: str = "auto") -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name == "cuda" and not torch.cuda.is_available():
        raise HierarchyNetError("CUDA was asked for, but torch finds no CUDA device")
    return torch.device(name)
