"""The training loss.

On the lines' loss alone, a warm-started network learns to ignore its graph: every vertex ends up
with the same vector, and the attention that hovers show turns uniform. Two terms prevent that.
Some methods must be described from structure only, and the graph's vector must predict the
summary's words.
"""

import torch

from hierarchynet.model.network import HierarchyNet
from hnet_train.batches import Batch
from hnet_train.settings import TrainConfig


def training_loss(network: HierarchyNet, batch: Batch, config: TrainConfig) -> torch.Tensor:
    inputs, lines = batch
    draws = torch.rand(len(inputs.pieces), device=inputs.pieces.device)
    encoding = network.encode(inputs, structure_only=draws < config.structure_only_share)
    words = network.output(network.head(encoding.graph.squeeze(1))).float().log_softmax(-1)
    summary_words = words.gather(1, lines.targets)[lines.lines == 0]
    return -network.score(encoding, lines).mean() - config.graph_words_weight * summary_words.mean()
