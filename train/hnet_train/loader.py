"""Streams batches in an order that the seed alone decides, however many processes make them."""

import random
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from hierarchynet.errors import HierarchyNetError
from hnet_train.batches import Batch, batch_of, group
from hnet_train.corpus.store import Example
from hnet_train.samples import Sampler
from hnet_train.team import Team


class Position(NamedTuple):
    """Where the next batch lies in the stream."""

    epoch: int = 0
    pool: int = 0
    batch: int = 0


def stream(
    sampler: Sampler,
    sources: Sequence[Sequence[Example]],
    start: Position,
    team: Team,
    workers: int = 0,
) -> Iterator[tuple[Batch, Position]]:
    """Yields this process's part of each batch, without end, and the position that follows it.

    The processes take turns to make a pool of batches, and deal out its parts.
    """
    pools = _Pools(sampler, sources, team.size)
    first = start.epoch * pools.in_an_epoch + start.pool
    loader = DataLoader(
        pools,
        batch_size=None,
        sampler=count(first + team.rank, team.size),
        num_workers=workers,
        pin_memory=workers > 0 and team.device.type == "cuda" and team.size == 1,
        multiprocessing_context="fork" if workers else None,  # a vocabulary cannot be pickled
        generator=torch.Generator(),  # or the loader would draw from training's generator
    )
    skipped, empty_pools = start.batch, 0
    for turn, made in enumerate(loader):
        for dealer in range(team.size):
            batches = team.deal(made if dealer == team.rank else None, dealer)
            empty_pools = 0 if batches else empty_pools + 1
            if empty_pools > pools.in_an_epoch:
                raise HierarchyNetError("the corpus has no example that can be trained on")
            place = divmod(first + turn * team.size + dealer, pools.in_an_epoch)
            for index, batch in islice(enumerate(batches, 1), skipped, None):
                yield batch, Position(*place, index)
            skipped = 0


def draw(sources: Sequence[Sequence[Example]], cap: int, seed: Sequence[int]) -> np.ndarray:
    """Shuffles up to `cap` examples of each source, as rows of source and index."""
    rng = np.random.default_rng(seed)
    chosen = [rng.permutation(len(source))[:cap] for source in sources]
    numbers = np.repeat(np.arange(len(sources)), [len(each) for each in chosen])
    return rng.permutation(np.stack([numbers, np.concatenate(chosen)], axis=1, dtype=np.int32))


class _Pools(Dataset[list[list[Batch]]]):
    """Each epoch is cut into pools, whose examples are sorted by length together."""

    def __init__(self, sampler: Sampler, sources: Sequence[Sequence[Example]], parts: int) -> None:
        self._sampler, self._sources, self._parts = sampler, sources, parts
        config = sampler.training
        self._size = config.batch_size * config.pool_batches
        examples = sum(min(config.source_cap, len(source)) for source in sources)
        self.in_an_epoch = -(-examples // self._size)
        self._order: tuple[int, np.ndarray] | None = None

    def __getitem__(self, number: int) -> list[list[Batch]]:
        """Returns a pool's batches, once for each process."""
        config, model = self._sampler.training, self._sampler.model
        epoch, pool = divmod(number, self.in_an_epoch)
        if self._order is None or self._order[0] != epoch:
            self._order = epoch, draw(self._sources, config.source_cap, (config.seed, epoch))
        rows = self._order[1][pool * self._size : (pool + 1) * self._size].tolist()
        examples = (self._sources[source][index] for source, index in rows)
        groups = group(self._sampler, examples, random.Random(f"{config.seed} {epoch} {pool}"))
        parts = range(self._parts)
        return [[batch_of(each, model, part, self._parts) for each in groups] for part in parts]
