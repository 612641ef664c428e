"""Measures a network in training on held-out examples."""

import random
from collections.abc import Sequence

import torch

from hierarchynet.bundle.folder import Profile
from hierarchynet.inference.torch_backend import TorchBackend
from hierarchynet.model.network import HierarchyNet
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.batches import batch_of, group
from hnet_train.corpus.store import Example
from hnet_train.loader import draw
from hnet_train.samples import Sampler
from hnet_train.scoring.predictions import predict
from hnet_train.scoring.scores import BLEU_CN, Scores


class Validation:
    """Always the same examples, drawn at random."""

    def __init__(
        self,
        sampler: Sampler,
        profile: Profile,
        sources: Sequence[Sequence[Example]],
        device: torch.device,
    ) -> None:
        config = sampler.training
        rows = draw(sources, max(map(len, sources)), [0])[: config.validation_examples].tolist()
        examples = [sources[source][index] for source, index in rows]
        groups = group(sampler, examples, random.Random(0))
        self.batches = [batch_of(each, sampler.model).to(device) for each in groups]
        self._scored = examples[: config.scored_examples]
        self._profile, self._device = profile, device

    @torch.no_grad()
    def loss(self, network: HierarchyNet) -> float:
        network.eval()
        return -torch.cat([network(each.inputs, each.lines) for each in self.batches]).mean().item()

    def bleu(self, network: HierarchyNet) -> float | None:
        summarizer = Summarizer(
            self._profile, TorchBackend(network, self._device), least_confidence=0
        )
        written = predict(self._scored, {"model": summarizer})
        if not written.rows:
            return None
        return Scores(written.references, written.systems, [BLEU_CN]).of("model").value
