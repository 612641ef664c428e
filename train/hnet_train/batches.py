"""Makes length-bucketed training batches, in an order that the seed alone decides."""

import random
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple, Self

import torch
from torch.utils.data import DataLoader, Dataset

from hierarchynet.config import ModelConfig
from hierarchynet.errors import HierarchyNetError
from hierarchynet.hcr.features import Inputs, collate, pad
from hierarchynet.model.network import Lines
from hierarchynet.text.vocabulary import PAD
from hnet_train.corpus.store import Example
from hnet_train.samples import Sample, Sampler

_PADDING_MULTIPLE = 8


class Position(NamedTuple):
    """Where the next batch lies in the stream."""

    epoch: int = 0
    pool: int = 0
    batch: int = 0


class Batch(NamedTuple):
    inputs: Inputs[torch.Tensor]
    lines: Lines

    def to(self, device: torch.device) -> Self:
        inputs, lines = ([each.to(device, non_blocking=True) for each in part] for part in self)
        return type(self)(Inputs(*inputs), Lines(*lines))


def stream(
    sampler: Sampler, sources: Sequence[Sequence[Example]], start: Position, workers: int = 0
) -> Iterator[tuple[Batch, Position]]:
    """Yields batches without end, each with the position that follows it."""
    pools = _Pools(sampler, sources)
    numbers = count(start.epoch * pools.in_an_epoch + start.pool)
    loader = DataLoader(
        pools,
        batch_size=None,
        sampler=numbers,
        num_workers=workers,
        pin_memory=workers > 0 and torch.cuda.is_available(),
        multiprocessing_context="fork" if workers else None,  # the corpus is shared, not copied
        generator=torch.Generator(),  # or the loader would draw from training's generator
    )
    skipped, empty_pools = start.batch, 0
    for number, batches in loader:
        empty_pools = 0 if batches else empty_pools + 1
        if empty_pools > pools.in_an_epoch:
            raise HierarchyNetError("the corpus has no example that can be trained on")
        for index, batch in islice(enumerate(batches, 1), skipped, None):
            yield batch, Position(*divmod(number, pools.in_an_epoch), index)
        skipped = 0


def make_batches(sampler: Sampler, examples: Sequence[Example], rng: random.Random) -> list[Batch]:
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
    return [batch_of(group, sampler.model) for group in groups]


class _Pools(Dataset[tuple[int, list[Batch]]]):
    """Each epoch is cut into pools, whose examples are sorted by length together."""

    def __init__(self, sampler: Sampler, sources: Sequence[Sequence[Example]]) -> None:
        self._sampler, self._sources, self._config = sampler, sources, sampler.training
        self._size = self._config.batch_size * self._config.pool_batches
        examples = sum(min(self._config.source_cap, len(source)) for source in sources)
        self.in_an_epoch = -(-examples // self._size)
        self._epoch = -1
        self._order: list[Example] = []

    def __getitem__(self, number: int) -> tuple[int, list[Batch]]:
        seed, cap = self._config.seed, self._config.source_cap
        epoch, pool = divmod(number, self.in_an_epoch)
        if epoch != self._epoch:
            rng = random.Random(f"{seed} {epoch}")
            self._order = [each for s in self._sources for each in rng.sample(s, min(cap, len(s)))]
            rng.shuffle(self._order)
            self._epoch = epoch
        examples = self._order[pool * self._size : (pool + 1) * self._size]
        rng = random.Random(f"{seed} {epoch} {pool}")
        return number, make_batches(self._sampler, examples, rng)


def batch_of(samples: Sequence[Sample], config: ModelConfig) -> Batch:
    features, spans = [each.features for each in samples], [each.spans for each in samples]
    arrays = collate(features, spans, config, _PADDING_MULTIPLE)
    arrays = arrays._replace(adjacency=arrays.adjacency > 0)  # a quarter of the bytes to move
    pieces, _ = pad([sample.pieces for sample in samples], _PADDING_MULTIPLE // 2, fill=-1)
    *ids, lines = torch.from_numpy(pieces).unbind(-1)
    inputs, targets, positions = (each.clamp(min=PAD) for each in ids)
    return Batch(
        Inputs(*map(torch.from_numpy, arrays)),
        Lines(inputs, targets, positions, lines.contiguous()),
    )


def _padded_length(sample: Sample) -> int:
    length = len(sample.features.rows)
    return length + -length % _PADDING_MULTIPLE
