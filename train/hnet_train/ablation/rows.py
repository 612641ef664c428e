"""The rows of the paper's Tables 3, 5 and 6, as changes to the full model."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from hierarchynet.config import ModelConfig

FULL = "full"
_EDGES = {
    "ast": "ast_edges",
    "ns": "next_subtree_edges",
    "cd": "control_edges",
    "df": "data_edges",
}
_PARTS = ("subtrees", *_EDGES.values(), "hierarchy_attention", "token_selector")
ALL_ON: Mapping[str, Any] = dict.fromkeys(_PARTS, True) | {"decoding": "serial"}


class Row(NamedTuple):
    switches: Mapping[str, Any]
    paper_bleu: float  # on TL-CodeSum

    def applied(self, config: ModelConfig) -> ModelConfig:
        return replace(config, **{**ALL_ON, **self.switches})


def _only(*edges: str) -> dict[str, bool]:
    return {switch: False for edge, switch in _EDGES.items() if edge not in edges}


ROWS = {
    "tokens": Row({"subtrees": False}, 40.63),
    "subtrees": Row(_only(), 44.16),
    "ast": Row(_only("ast"), 45.37),
    "ast+cd": Row(_only("ast", "cd"), 46.54),
    "ast+df": Row(_only("ast", "df"), 46.61),
    "ast+cd+df": Row(_only("ast", "cd", "df"), 47.46),
    "ast+ns": Row(_only("ast", "ns"), 45.44),
    "ast+ns+cd": Row(_only("ast", "ns", "cd"), 46.84),
    "ast+ns+df": Row(_only("ast", "ns", "df"), 47.26),
    FULL: Row({}, 48.01),
    "no-hierarchy-attention": Row({"hierarchy_attention": False}, 46.63),
    "no-token-selector": Row({"token_selector": False}, 45.70),
    "gate-decoding": Row({"decoding": "gate"}, 45.34),
    "concatenated-decoding": Row({"decoding": "concatenated"}, 47.22),
}
