"""Sorts samples by length into padded batches, and splits each between the processes."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import torch

from hierarchynet.config import ModelConfig
from hierarchynet.hcr.features import Array, Inputs, collate, pad
from hierarchynet.model.network import Lines
from hierarchynet.text.vocabulary import PAD
from hnet_train.corpus.store import Example
from hnet_train.samples import Sample, Sampler

_PADDING_MULTIPLE = 8


class Totals(NamedTuple):
    """What the processes' parts of one batch hold together."""

    examples: int
    pieces: int
    summary_pieces: int


class Batch(NamedTuple):
    inputs: Inputs[torch.Tensor]
    lines: Lines
    structure_only: torch.Tensor
    totals: Totals
    weight: int = 1  # makes the mean of the processes' losses that of the whole batch

    def to(self, device: torch.device) -> Self:
        def moved(tensor: torch.Tensor) -> torch.Tensor:
            return tensor.to(device, non_blocking=True)

        return self._replace(
            inputs=Inputs(*map(moved, self.inputs)),
            lines=Lines(*map(moved, self.lines)),
            structure_only=moved(self.structure_only),
        )


def group(sampler: Sampler, examples: Iterable[Example], rng: random.Random) -> list[list[Sample]]:
    samples = [sample for example in examples if (sample := sampler.sample(example, rng))]
    samples.sort(key=lambda each: (_padded_length(each), len(each.pieces)))
    config = sampler.training
    groups: list[list[Sample]] = []
    for sample in samples:
        room = min(config.batch_size, config.batch_nodes // _padded_length(sample))
        if not groups or len(groups[-1]) >= room:
            groups.append([])
        groups[-1].append(sample)
    rng.shuffle(groups)
    return groups


def batch_of(
    samples: Sequence[Sample], config: ModelConfig, part: int = 0, parts: int = 1
) -> Batch:
    """With fewer samples than parts, the spare parts repeat one that counts for nothing."""
    own = samples[part::parts] or samples[:1]
    features, spans = [each.features for each in own], [each.spans for each in own]
    arrays = collate(features, spans, config, _PADDING_MULTIPLE)
    arrays = arrays._replace(adjacency=arrays.adjacency > 0)  # a quarter of the bytes to move
    line_numbers = [sample.pieces[:, 3] for sample in samples]
    summary_pieces = sum(int(each.searchsorted(1)) for each in line_numbers)
    return Batch(
        Inputs(*map(torch.from_numpy, arrays)),
        lines_of([sample.pieces for sample in own]),
        torch.tensor([sample.structure_only for sample in own]),
        Totals(len(samples), sum(map(len, line_numbers)), summary_pieces),
        parts if part < len(samples) else 0,
    )


def lines_of(rows: Sequence[Array]) -> Lines:
    """Pads each method's `line_rows`."""
    pieces, _ = pad(rows, _PADDING_MULTIPLE // 2, fill=-1)
    *ids, lines = torch.from_numpy(pieces).unbind(-1)
    inputs, targets, positions = (each.clamp(min=PAD) for each in ids)
    return Lines(inputs, targets, positions, lines.contiguous())


def _padded_length(sample: Sample) -> int:
    length = len(sample.features.rows)
    return length + -length % _PADDING_MULTIPLE
