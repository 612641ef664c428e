"""The settings that suit a trained network and a small corpus."""

import math

from hierarchynet.config import ModelConfig
from hnet_train.recipe import Recipe
from hnet_train.settings import TrainConfig

_MOST_EPOCHS = 12
_TUNING = TrainConfig(
    batch_size=16,
    pool_batches=128,
    learning_rate=2e-4,
    warmup_steps=15,
    decay_share=0.9,
    checkpoint_seconds=60.0,
    house_style=False,
    source_cap=10**9,
    context_share=0.2,
    hidden_name_share=0.03,
    structure_only_share=0.03,
)


def tuning_recipe(model: ModelConfig, asked: Recipe, methods: int, minutes: float) -> Recipe:
    """Ends after `minutes`, or before a small corpus is learnt by heart. `asked` overrides it."""
    steps = math.ceil(_MOST_EPOCHS * methods / asked.training(_TUNING).batch_size)
    changes = {"model": {"dropout": 0.1}, "training": {"steps": steps, "minutes": minutes}}
    return Recipe(model, _TUNING, changes).changed(asked.changes, "the settings")
