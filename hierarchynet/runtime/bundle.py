"""A trained model as a folder of JSON, safetensors and ONNX files. None of them holds code."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass
from io import BufferedReader
from pathlib import Path
from typing import Any, Self

from hierarchynet.config import RETIRED_SETTINGS, ModelConfig
from hierarchynet.errors import HierarchyNetError
from hierarchynet.setting_values import checked
from hierarchynet.text.vocabulary import Vocabulary

FORMAT_VERSION = 3
DEFAULT_BUNDLE = Path(__file__).parent.parent / "default_model"

MANIFEST = "bundle.json"
VOCABULARY = "vocabulary.json"
WEIGHTS = "weights.safetensors"
ENCODER = "encoder.onnx"
DECODER = "decoder.onnx"
GRAPHS = {"cpu": (ENCODER, DECODER), "cuda": ("encoder-cuda.onnx", "decoder-cuda.onnx")}
_FIRST_WITH_CUDA_GRAPHS = 3


@dataclass(frozen=True)
class Bundle:
    folder: Path
    config: ModelConfig
    vocabulary: Vocabulary
    provenance: dict[str, Any]
    version: int = FORMAT_VERSION

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        """Opens the bundle in `folder`, or the one that ships in the package."""
        folder = folder or DEFAULT_BUNDLE
        try:
            manifest = _read_manifest(folder)
            version = manifest["format_version"]
            for name in _checked_files(version):
                if _digest(folder / name) != manifest["sha256"].get(name):
                    raise HierarchyNetError(f"{folder / name} is damaged: its checksum differs")
            config = _config(manifest["model"])
            return cls(folder, config, _read_vocabulary(folder), manifest["provenance"], version)
        except (OSError, ValueError, OverflowError) as error:
            raise HierarchyNetError(f"{folder} is not a model bundle: {error}") from error

    @property
    def files(self) -> list[Path]:
        return [self.folder / name for name in (MANIFEST, *_checked_files(self.version))]

    @property
    def megabytes(self) -> float:
        return sum(file.stat().st_size for file in self.files) / 1e6

    def graphs(self, device: str) -> list[Path]:
        """The encoder's, and that of a decoder step."""
        return [self.folder / name for name in _graphs(self.version, device)]

    def write_manifest(self) -> None:
        """Completes a folder that already holds the weights and the graphs."""
        (self.folder / VOCABULARY).write_text(self.vocabulary.to_json(), encoding="utf-8")
        manifest = {
            "format_version": self.version,
            "model": asdict(self.config),
            "sha256": {name: _digest(self.folder / name) for name in _checked_files(self.version)},
            "provenance": self.provenance,
        }
        (self.folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def _graphs(version: int, device: str) -> tuple[str, str]:
    return GRAPHS[device if version >= _FIRST_WITH_CUDA_GRAPHS else "cpu"]


def _checked_files(version: int) -> list[str]:
    graphs = dict.fromkeys(name for device in GRAPHS for name in _graphs(version, device))
    return [VOCABULARY, WEIGHTS, *graphs]


def _read_manifest(folder: Path) -> dict[str, Any]:
    if os.fsencode(folder).decode(errors="replace") != str(folder):
        raise HierarchyNetError(f"{folder} has a name that is not UTF-8: no back end can load it")
    with _opened(folder / MANIFEST) as file:
        try:
            manifest = json.load(file)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{MANIFEST} is cut short or is not JSON: {error}") from error
    version = manifest.get("format_version") if isinstance(manifest, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError(f"{MANIFEST} has no valid format_version")
    if version > FORMAT_VERSION:
        raise HierarchyNetError(f"{folder} is from a newer release: upgrade to use it")
    for key in ("model", "sha256", "provenance"):
        if not isinstance(manifest.get(key), dict):
            raise ValueError(f"{MANIFEST} has no {key} table")
    return manifest


def _config(settings: dict[str, Any]) -> ModelConfig:
    values = asdict(ModelConfig())
    for key, value in settings.items():
        if key in RETIRED_SETTINGS:
            continue
        if key not in values:
            raise ValueError(f"model.{key} is not a setting of this release")
        values[key] = checked(f"model.{key}", value, values[key])
    config = ModelConfig(**values)
    config.check()
    return config


def _read_vocabulary(folder: Path) -> Vocabulary:
    try:
        return Vocabulary.from_json((folder / VOCABULARY).read_text(encoding="utf-8"))
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise ValueError(f"{VOCABULARY} holds no vocabulary: {error}") from error


def _digest(path: Path) -> str:
    with _opened(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _opened(path: Path) -> BufferedReader:
    if not path.is_file():  # a pipe or a device could be read for ever
        raise ValueError(f"it has no file {path.name}")
    return path.open("rb")
