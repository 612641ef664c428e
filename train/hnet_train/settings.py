"""The settings of a training run, and their presets."""

from dataclasses import asdict, dataclass
from typing import Any

from hierarchynet.setting_values import Rule, at_least, at_most, require, typed

_COUNTS = "steps batch_size batch_nodes pool_batches validate_every patience source_cap".split()


@dataclass(frozen=True)
class TrainConfig:
    steps: int = 12_000
    minutes: float = 0.0  # if set, the schedule also ends after this much training
    batch_size: int = 48
    batch_nodes: int = 10**9  # makes batches of long methods smaller
    pool_batches: int = 256  # sorted by length together
    learning_rate: float = 5e-4
    warmup_steps: int = 300
    decay_share: float = 0.5  # the rate falls linearly to zero over this last share of the steps
    weight_decay: float = 0.05
    validate_every: int = 500
    validation_examples: int = 1_500
    scored_examples: int = 100  # of those, summarized and scored
    checkpoint_seconds: float = 120.0
    bf16: bool = True  # where the hardware has it
    house_style: bool = True
    patience: int = 20  # validations with no improvement before training stops
    source_cap: int = 10_000  # examples that one source gives to an epoch
    max_tag_lines: int = 3
    context_share: float = 0.35  # of examples that see their file's other comments
    hidden_name_share: float = 0.08
    structure_only_share: float = 0.1
    graph_words_weight: float = 0.2
    seed: int = 0

    @classmethod
    def read_setting(cls, key: str, value: object) -> Any:
        """Checks what a file gives for one field. Raises ValueError."""
        return typed(f"training.{key}", value, type(getattr(cls, key)))

    def check(self) -> None:
        """Raises ValueError for a setting that cannot work."""
        require("training.seed", self.seed, Rule("less than 2**63", lambda seed: seed < 2**63))
        for name, value in asdict(self).items():
            if name in _COUNTS:
                require(f"training.{name}", value, at_least(1))
            if name.endswith("_share"):
                require(f"training.{name}", value, at_most(1))


TRAIN_PRESETS = {
    "paper": TrainConfig(
        steps=288_000,
        batch_size=16,
        learning_rate=1e-4,
        warmup_steps=30_000,
        decay_share=0.9,
        validate_every=4_000,
        source_cap=10**9,
        house_style=False,
        hidden_name_share=0.0,
        structure_only_share=0.0,
        graph_words_weight=0.0,
    ),
    "base": TrainConfig(),
    "deep": TrainConfig(
        steps=24_000,
        batch_size=768,
        batch_nodes=72_000,
        pool_batches=12,
        learning_rate=6e-4,
        warmup_steps=1_200,
        decay_share=0.6,
        validate_every=1_000,
        validation_examples=6_000,
        scored_examples=0,  # decoding one method at a time would leave a GPU idle
        source_cap=12_000,
        context_share=0.4,
        hidden_name_share=0.15,
        structure_only_share=0.05,
    ),
    "tiny": TrainConfig(
        steps=200,
        batch_size=8,
        learning_rate=3e-3,
        warmup_steps=10,
        validate_every=50,
        scored_examples=2,
    ),
}
