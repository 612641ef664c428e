"""The Heterogeneous Graph Transformer and graph aggregation (sections 6.3, 6.4 and A.4.2)."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import HGTConv

from hierarchynet.config import ModelConfig
from hierarchynet.hcr.features import relation_count
from hierarchynet.model.layers import AttentionPooling, FeedForward, attention_bias

VERTEX = "vertex"


class GraphLayer(nn.Module):
    """torch-geometric's `HGTConv`, then the LayerNorm and feed-forward block that it lacks."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        relations = [(VERTEX, f"r{index}", VERTEX) for index in range(relation_count(config))]
        self.conv = HGTConv(config.width, config.width, ([VERTEX], relations), config.heads)
        self.norm = nn.LayerNorm(config.width)
        self.feed_forward = FeedForward(config, 2 * config.width)

    def forward(self, vertices: Tensor, adjacency: Tensor) -> Tensor:
        return self.feed_forward(self.norm(self.convolve(vertices, adjacency)))

    def convolve(self, vertices: Tensor, adjacency: Tensor) -> Tensor:
        """`HGTConv.forward` on a dense batch, as the sparse one cannot be exported to ONNX."""
        conv, relations = self.conv, adjacency.shape[2]
        projected = conv.kqv_lin.lins[VERTEX](vertices).unflatten(-1, (3, conv.heads, -1))
        keys, queries, values = projected.permute(2, 3, 0, 1, 4)  # heads x B x M x head width

        def by_relation(states: Tensor, matrices: Tensor) -> Tensor:
            """Returns heads x B x (R * M) x head width."""
            side_by_side = matrices.unflatten(0, (-1, relations)).transpose(1, 2).flatten(2)
            related = (states.flatten(1, 2) @ side_by_side).unflatten(1, states.shape[1:3])
            return related.unflatten(-1, (relations, -1)).transpose(2, 3).flatten(2, 3)

        priors = torch.cat([conv.p_rel["__".join(kind)] for kind in conv.edge_types]).T
        scaled = conv.k_rel.weight * priors.reshape(-1, 1, 1) * keys.shape[-1] ** -0.5
        scores = queries @ by_relation(keys, scaled).transpose(2, 3)
        edges = adjacency.flatten(2)
        weights = (scores + attention_bias(edges > 0)).softmax(-1) * edges
        messages = (weights @ by_relation(values, conv.v_rel.weight)).permute(1, 2, 0, 3).flatten(2)
        share = conv.skip[VERTEX].sigmoid()
        return share * conv.out_lin.lins[VERTEX](functional.gelu(messages)) + (1 - share) * vertices


class GraphEncoder(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        layers = config.graph_layers if relation_count(config) else 0
        self.layers = nn.ModuleList(GraphLayer(config) for _ in range(layers))
        self.aggregation = AttentionPooling(config.width)

    def forward(
        self, vertices: Tensor, adjacency: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the vertices, the graph's vector (B x 1 x width) and their weights in it."""
        for layer in self.layers:
            vertices = layer(vertices, adjacency)
        graph, weights = self.aggregation(vertices, mask.unsqueeze(1))
        return vertices, graph, weights.squeeze(1)
