"""The settings that shape a network, and its presets."""

from dataclasses import dataclass, replace
from typing import Any

from hierarchynet.setting_values import (
    Rule,
    at_least,
    at_most,
    one_of,
    require,
    typed,
    whole_number_in,
)

DECODINGS = ("serial", "gate", "concatenated")
RETIRED_SETTINGS = frozenset({"least_name_overlap"})  # accepted, to no effect
# Raise it with any change to the arrays that a member gives, and keep making the older ones.
FEATURE_VERSION = 1
# Far above any network that could be trained. They keep a wrong digit from taking all memory.
_MOST = {
    **{f"{part}_layers": 100 for part in ("encoder", "tree", "graph", "decoder")},
    **dict.fromkeys(("width", "kind_width", "max_nodes", "max_line_pieces"), 8192),
    "feed_forward_width": 32_768,
    "member_notes": 100,
}
_RULES = {
    "feature_version": whole_number_in(range(1, FEATURE_VERSION + 1)),
    **dict.fromkeys(("width", "heads", "feed_forward_width", "kind_width"), at_least(1)),
    "decoder_layers": at_least(1),
    "dropout": Rule("less than 1", lambda share: share < 1),
    "max_nodes": at_least(8),
    "decoding": one_of(DECODINGS),
}


@dataclass(frozen=True)
class ModelConfig:
    """The defaults are the paper's."""

    feature_version: int = FEATURE_VERSION
    width: int = 768
    heads: int = 12
    feed_forward_width: int = 3072
    kind_width: int = 64
    encoder_layers: int = 12
    tree_layers: int = 1
    graph_layers: int = 2
    decoder_layers: int = 12
    dropout: float = 0.1
    max_nodes: int = 500
    max_line_pieces: int = 50
    vocabulary_size: int = 30_000
    target_vocabulary_size: int = 0  # without a copy head; 0 means `vocabulary_size`
    mask_strings: bool = True
    plain_text: bool = False  # learns and writes lower-case tokens as they come, with no guards
    # Additions to the paper.
    reverse_edges: bool = False
    copy_head: bool = False  # with one shared vocabulary and tied embeddings
    context: bool = False
    member_notes: int = 1  # 0 keeps an overload's comment out of the context
    tag_prompts: bool = False
    detail_prompt: bool = False  # asks for a summary that says more than the name
    # The paper's ablations (Tables 3, 5 and 6).
    subtrees: bool = True  # without them there is no graph, whatever the edges' switches say
    ast_edges: bool = True
    next_subtree_edges: bool = True
    control_edges: bool = True
    data_edges: bool = True
    hierarchy_attention: bool = True  # with the gate, which mixes its result in
    token_selector: bool = True
    decoding: str = "serial"

    @property
    def has_gate(self) -> bool:
        return self.subtrees and self.hierarchy_attention and self.decoding != "concatenated"

    @property
    def tasks(self) -> tuple[str, ...]:
        """The lines that a network learns to write under these settings."""
        detail = ("detail",) if self.detail_prompt else ()
        tags = ("param", "return", "throws") if self.tag_prompts else ()
        return "summary", *detail, *tags

    @classmethod
    def read_setting(cls, key: str, value: object) -> Any:
        """Checks what a file gives for one field. Raises ValueError."""
        most = [at_most(_MOST[key])] if key in _MOST else []
        return typed(f"model.{key}", value, type(getattr(cls, key)), *most)

    def check(self) -> None:
        """Raises ValueError for a setting that cannot work."""
        for name, rule in _RULES.items():
            require(f"model.{name}", getattr(self, name), rule)
        if self.width % self.heads:
            raise ValueError("model.width must be a multiple of model.heads")
        if self.decoding == "gate" and not self.has_gate:
            raise ValueError('model.decoding "gate" needs subtrees and hierarchy_attention')
        if self.decoding == "concatenated" and not self.subtrees:
            raise ValueError('model.decoding "concatenated" needs subtrees')


_BASE = ModelConfig(
    width=384,
    feed_forward_width=1536,
    encoder_layers=3,
    graph_layers=1,
    decoder_layers=2,
    dropout=0.0,
    max_nodes=160,
    max_line_pieces=36,
    vocabulary_size=8192,
    mask_strings=False,
    reverse_edges=True,
    copy_head=True,
    context=True,
    tag_prompts=True,
)

MODEL_PRESETS = {
    "paper": ModelConfig(plain_text=True),
    "base": _BASE,
    "deep": replace(
        _BASE,
        encoder_layers=8,
        dropout=0.1,
        max_nodes=256,
        member_notes=3,
        detail_prompt=True,
    ),
    "tiny": ModelConfig(
        width=64,
        heads=4,
        feed_forward_width=128,
        kind_width=64,
        encoder_layers=1,
        graph_layers=1,
        decoder_layers=1,
        max_nodes=96,
        max_line_pieces=24,
        vocabulary_size=512,
        mask_strings=False,
        reverse_edges=True,
        copy_head=True,
        context=True,
        tag_prompts=True,
    ),
}
