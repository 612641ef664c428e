"""The training loss.

On the lines' loss alone, a warm-started network learns to ignore its graph: every vertex ends up
with the same vector. Two terms prevent that. Some methods must be described from structure only,
and the graph's vector must predict the summary's words.
"""

from torch import Tensor, nn

from hierarchynet.model.network import HierarchyNet
from hnet_train.batches import Batch


class Objective(nn.Module):
    def __init__(self, network: HierarchyNet, graph_words_weight: float) -> None:
        super().__init__()
        self.network, self.graph_words_weight = network, graph_words_weight

    def forward(self, batch: Batch) -> Tensor:
        network, lines, totals = self.network, batch.lines, batch.totals
        encoding = network.encode(batch.inputs, batch.structure_only)
        likelihood = network.score(encoding, lines).sum() / totals.pieces
        if self.graph_words_weight:
            words = network.output(network.head(encoding.graph.squeeze(1))).float().log_softmax(-1)
            in_summaries = (words.gather(1, lines.targets) * (lines.lines == 0)).sum()
            likelihood = likelihood + self.graph_words_weight * in_summaries / totals.summary_pieces
        return -batch.weight * likelihood
