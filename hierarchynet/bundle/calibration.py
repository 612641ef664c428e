"""How far a model's lines can be trusted: what each kind of evidence weighs, and the floor."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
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


class Traits(NamedTuple):
    """What the choice among a summary's candidates rests on."""

    is_proved: float  # whether it has a fact from the body that the signature lacks
    coverage: float  # the share of the body's results or actions that it tells of
    opens_with_the_name: float
    is_the_networks: float
    is_a_last_resort: float
    says_the_name: float  # the share of the name's words that it has
    new_words: float  # that the signature lacks, as log(1 + x)
    extra_words: float  # past an easy length
    code_names: float
    names_a_call: float
    is_vague: float
    has_a_condition: float
    repeats: float  # of words that carry meaning
    attachments: float  # phrases that hang on a preposition, past the first
    # The network's scores: its surprise at a piece, in nats, and its attention on the proof.
    mean_surprise: float
    worst_surprise: float
    total_surprise: float  # in tens
    attention: float


@dataclass(frozen=True)
class Calibration:
    least_confidence: float  # of a summary, and of three tags together
    weights: Mapping[str, float]  # by field of Evidence; one that is not here weighs nothing
    choice: Mapping[str, float] = field(default_factory=dict)  # a tuned or new model has none

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> Self:
        """Raises ValueError for a table that cannot work."""
        least: Any = table.get("least_confidence")
        require("calibration.least_confidence", least, number_between(0, 1))
        weights = _weights("weights", table.get("weights"), Evidence._fields)
        return cls(least, weights, _weights("choice", table.get("choice", {}), Traits._fields))


def _weights(key: str, table: object, known: Sequence[str]) -> dict[str, float]:
    if not isinstance(table, dict):
        raise ValueError(f"calibration has no {key} table")
    for name, weight in table.items():
        if name not in known:
            raise ValueError(f"calibration.{key}.{name} is not evidence of this release")
        require(f"calibration.{key}.{name}", weight, _WEIGHT)
    return table
