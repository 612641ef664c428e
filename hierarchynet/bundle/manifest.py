"""Reads and checks `bundle.json`, in which a bundle states all that it depends on."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from io import BufferedReader
from pathlib import Path
from typing import Any, Self

from hierarchynet.bundle.calibration import Calibration
from hierarchynet.bundle.tensors import Tensors
from hierarchynet.bundle.upgrades import upgraded_manifest
from hierarchynet.config import FEATURE_VERSION, ModelConfig
from hierarchynet.errors import HierarchyNetError
from hierarchynet.text.vocabulary import Vocabulary

FORMAT_VERSION = 4
MANIFEST = "bundle.json"
GRAPHS = {
    "cpu": {"encoder": "encoder.onnx", "decoder": "decoder.onnx"},
    "cuda": {"encoder": "encoder-cuda.onnx", "decoder": "decoder-cuda.onnx"},
}


@dataclass(frozen=True)
class Manifest:
    """The fields are the file's tables."""

    model: ModelConfig
    tasks: Sequence[str]
    calibration: Calibration
    graphs: Mapping[str, Mapping[str, str]]  # the files of each device
    tensors: Tensors
    sha256: Mapping[str, str]
    provenance: dict[str, Any]

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Raises ValueError for a manifest that cannot work."""
        with opened(folder / MANIFEST) as file:
            try:
                stored = json.load(file)
            except (ValueError, RecursionError) as error:
                raise ValueError(f"{MANIFEST} is cut short or is not JSON: {error}") from error
        version = stored.get("format_version") if isinstance(stored, dict) else None
        if type(version) is not int or version < 1:
            raise ValueError(f"{MANIFEST} has no valid format_version")
        if version > FORMAT_VERSION:
            raise HierarchyNetError(f"{folder} is from a newer release: upgrade to use it")
        _table(stored, "model")
        stored = upgraded_manifest(stored)
        return cls(
            stored_config(stored["model"], folder),
            stored_tasks(stored.get("tasks")),
            Calibration.from_table(_table(stored, "calibration")),
            _graphs(_table(stored, "graphs")),
            Tensors.from_table(_table(stored, "tensors")),
            _table(stored, "sha256"),
            _table(stored, "provenance"),
        )

    def write(self, folder: Path) -> None:
        text = json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, indent=1)
        (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


def stored_config(settings: Mapping[str, Any], origin: Path) -> ModelConfig:
    """Reads the `model` table of a manifest or a checkpoint."""
    version = ModelConfig.read_setting("feature_version", settings.get("feature_version"))
    if version > FEATURE_VERSION:  # before the rest, as newer features may bring new settings
        raise HierarchyNetError(
            f"{origin} was trained on version {version} of the features, and this release makes"
            f" none after {FEATURE_VERSION}: upgrade to use it"
        )
    values = asdict(ModelConfig())
    for key, value in settings.items():
        if key not in values:
            raise ValueError(f"model.{key} is not a setting of this release")
        values[key] = ModelConfig.read_setting(key, value)
    config = ModelConfig(**values)
    config.check()
    return config


def stored_tasks(tasks: object) -> tuple[str, ...]:
    if not isinstance(tasks, list) or not all(isinstance(task, str) for task in tasks):
        raise ValueError("tasks must be a list of names")
    if "summary" not in tasks:
        raise ValueError("tasks must include summary")
    return tuple(tasks)


def check_prompts(tasks: Sequence[str], vocabulary: Vocabulary) -> None:
    for task in tasks:
        if task not in vocabulary.prompts:
            raise ValueError(f"its vocabulary has no prompt for the task {task!r}")


def opened(path: Path) -> BufferedReader:
    if not path.is_file():  # a pipe or a device could be read for ever
        raise ValueError(f"it has no file {path.name}")
    return path.open("rb")


def _table(stored: Mapping[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(table := stored.get(key), dict):
        raise ValueError(f"{MANIFEST} has no {key} table")
    return table


def _graphs(table: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """Only the usual names will do, so that no manifest points outside its folder."""
    for device in GRAPHS:
        if table.get(device) not in GRAPHS.values():
            raise ValueError(f"graphs.{device} must name the bundle's encoder and decoder")
    return {device: table[device] for device in GRAPHS}
