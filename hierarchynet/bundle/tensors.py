"""The names of the tensors that a bundle's two graphs take and give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from hierarchynet.hcr.features import Inputs

MEMORY = "memory."  # what the encoder gives for every step of the decoder to read
CACHE = "cache."  # the keys and values of the pieces that are written so far
NEXT = "next_"  # a step gives `next_cache.0.keys` for `cache.0.keys`
ROWS = ("last_pieces", "positions", "lines", "follows")
CHOICES = ("next_pieces", "log_probabilities")
PROBABILITIES = "probabilities"  # of every next piece; without it, a fixed rule chooses summaries
# A model can write without these two, but cannot trace its words.
HIERARCHY_ATTENTION = "hierarchy_attention"
STEP_ATTENTION = ("structure_attention", "text_attention", "copy_attention")


@dataclass(frozen=True)
class Tensors:
    """Each list names the inputs or the outputs of a graph, in the order of its file."""

    encoder_inputs: list[str]
    encoder_outputs: list[str]
    decoder_inputs: list[str]
    decoder_outputs: list[str]

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> Self:
        """Raises ValueError unless a back end could feed these graphs and read them."""
        lists = {part: _names(table, part) for part in cls.__dataclass_fields__}
        self = cls(**lists)
        outputs = ["vertex_weights", "structure_share", *self.memory]
        needed = {
            "encoder_outputs": outputs,
            "decoder_inputs": ROWS,
            "decoder_outputs": [*CHOICES, *(NEXT + name for name in self.cache)],
        }
        if HIERARCHY_ATTENTION in self.encoder_outputs:
            needed["decoder_outputs"] = [*needed["decoder_outputs"], *STEP_ATTENTION]
        for part, names in needed.items():
            if lacking := [name for name in names if name not in lists[part]]:
                raise ValueError(f"tensors.{part} lacks {lacking[0]}")
        known = {
            "encoder_inputs": Inputs._fields,
            "decoder_inputs": (*ROWS, *self.memory, *self.cache),
        }
        for part, fed in known.items():
            if unknown := [name for name in lists[part] if name not in fed]:
                raise ValueError(f"tensors.{part} has {unknown[0]}, which this release cannot feed")
        return self

    @property
    def memory(self) -> list[str]:
        return [name for name in self.decoder_inputs if name.startswith(MEMORY)]

    @property
    def cache(self) -> list[str]:
        return [name for name in self.decoder_inputs if name.startswith(CACHE)]


def _names(table: Mapping[str, Any], part: str) -> list[str]:
    names = table.get(part)
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError(f"tensors.{part} must be a list of names")
    if len(set(names)) < len(names):
        raise ValueError(f"tensors.{part} has a name twice")
    return names
