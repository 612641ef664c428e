"""How far a model's lines can be trusted: what each kind of evidence weighs, and the floor."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from hierarchynet.setting_values import number_between, require

_WEIGHT = number_between(-100, 100)  # a heavier one would decide every line alone


class Evidence(NamedTuple):
    """What a line's confidence rests on. Counts, and surprises in nats, enter as log(1 + x)."""

    constant: float
    surprise: float
    # By the first place that has the word: the name, the signature, the body, a comment, none.
    name_words: float
    name_surprise: float
    signature_surprise: float
    body_surprise: float
    field_words: float
    overload_words: float
    unsupported_words: float
    unsupported_surprise: float
    name_length: float
    summarizes_beside_comments: float
    brings_a_verb: float  # which a summary needs where the name has none
    name_lacks_a_verb: float
    is_constructor: float
    is_accessor: float
    owner_rarity: float  # its extra pieces a word: the model knows little of such a field
    says_the_type: float
    is_integer_result: float  # often a status or a count, rather than the thing named
    fellow_parameters: float
    names_another_parameter: float


@dataclass(frozen=True)
class Calibration:
    least_confidence: float  # of a summary, and of three tags together
    weights: Mapping[str, float]  # by field of Evidence; one that is not here weighs nothing

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> Self:
        """Raises ValueError for a table that cannot work."""
        least: Any = table.get("least_confidence")
        require("calibration.least_confidence", least, number_between(0, 1))
        weights = table.get("weights")
        if not isinstance(weights, dict):
            raise ValueError("calibration has no weights table")
        for name, weight in weights.items():
            if name not in Evidence._fields:
                raise ValueError(f"calibration.weights.{name} is not evidence of this release")
            require(f"calibration.weights.{name}", weight, _WEIGHT)
        return cls(least, weights)
