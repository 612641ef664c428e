"""What to train: a preset, changed by a TOML file, changed in turn by flags."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from hierarchynet.config import MODEL_PRESETS, RETIRED_SETTINGS, ModelConfig
from hierarchynet.errors import HierarchyNetError, cause_of
from hierarchynet.setting_values import nearest_key
from hnet_train.corpus.decoding import lines_in
from hnet_train.settings import TRAIN_PRESETS, TrainConfig

_PRESET_FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("presets/*.toml"))}
PRESETS = [*MODEL_PRESETS, *_PRESET_FILES]
_TABLES: dict[str, type[ModelConfig | TrainConfig]] = {
    "model": ModelConfig,
    "training": TrainConfig,
}


@dataclass(frozen=True)
class Recipe:
    """The changes are kept apart, as they also apply to a run or a bundle that has its own."""

    preset_model: ModelConfig
    preset_training: TrainConfig
    changes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @classmethod
    def load(cls, preset: str | None = None, file: Path | None = None) -> Self:
        """`preset` overrides the one that `file` names."""
        tables = _read(file) if file else {}
        named = tables.pop("preset", "base")
        if (name := preset or named) not in PRESETS:
            raise HierarchyNetError(f"{file}: preset {name!r} is not one of {', '.join(PRESETS)}")
        if name in _PRESET_FILES:
            parent = cls.load(file=_PRESET_FILES[name])
            recipe = cls(parent.model(), parent.training())
        else:
            recipe = cls(MODEL_PRESETS[name], TRAIN_PRESETS[name])
        return recipe.changed(tables, str(file))

    def changed(self, tables: Mapping[str, Any], origin: str) -> Self:
        """`tables` is like `{"training": {"steps": 10}}`. Errors name `origin`."""
        changes = {table: dict(self.changes.get(table, {})) for table in _TABLES}
        try:
            for table, values in tables.items():
                if table not in _TABLES or not isinstance(values, dict):
                    raise ValueError(f"{table} is not [model] or [training]")
                keys = (key for key in values if key not in RETIRED_SETTINGS)
                changes[table] |= {key: _typed(table, key, values[key]) for key in keys}
            recipe = replace(self, changes=changes)
            recipe.model().check()
            recipe.training().check()
        except ValueError as error:
            raise HierarchyNetError(f"{origin}: {error}") from error
        return recipe

    def model(self, start: ModelConfig | None = None) -> ModelConfig:
        return replace(start or self.preset_model, **self.changes.get("model", {}))

    def training(self, start: TrainConfig | None = None) -> TrainConfig:
        return replace(start or self.preset_training, **self.changes.get("training", {}))


def _read(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(lines_in(file)))
    except (OSError, ValueError) as error:
        raise HierarchyNetError(f"{file}: {cause_of(error)}") from error


def _typed(table: str, key: str, value: object) -> object:
    keys = [each.name for each in fields(_TABLES[table])]
    if key not in keys:
        hint = f"; is it {meant}?" if (meant := nearest_key(key, keys)) else ""
        raise ValueError(f"{table}.{key} is not a setting{hint}")
    return _TABLES[table].read_setting(key, value)
