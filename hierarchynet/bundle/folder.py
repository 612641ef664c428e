"""A trained model as a folder of JSON, safetensors and ONNX files. None of them holds code."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

from hierarchynet.bundle.calibration import Calibration
from hierarchynet.bundle.manifest import GRAPHS, MANIFEST, Manifest, check_prompts, opened
from hierarchynet.bundle.tensors import Tensors
from hierarchynet.config import ModelConfig
from hierarchynet.errors import HierarchyNetError
from hierarchynet.text.vocabulary import Vocabulary

DEFAULT_BUNDLE = Path(__file__).parent.parent / "default_model"
VOCABULARY = "vocabulary.json"
WEIGHTS = "weights.safetensors"
_BYTES_AT_ONCE = 8 << 20  # after each piece, a thread must wait for its turn in Python


@dataclass(frozen=True)
class Profile:
    """All that writing needs to know of a network besides its weights, wherever those are."""

    config: ModelConfig
    vocabulary: Vocabulary
    tasks: Sequence[str]  # the lines that it can be asked for
    calibration: Calibration


@dataclass(frozen=True)
class Bundle(Profile):
    folder: Path
    provenance: dict[str, Any]
    graph_files: Mapping[str, Mapping[str, str]]
    tensors: Tensors

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        """Opens the bundle in `folder`, or the one that ships in the package."""
        folder = folder or DEFAULT_BUNDLE
        try:
            if os.fsencode(folder).decode(errors="replace") != str(folder):
                raise HierarchyNetError(
                    f"{folder} has a name that is not UTF-8: no back end can load it"
                )
            manifest = Manifest.read(folder)
            _verify(folder, manifest, VOCABULARY)
            with ThreadPoolExecutor(1) as other_core:
                names = (name for name in _checked_files(manifest.graphs) if name != VOCABULARY)
                verified = other_core.map(partial(_verify, folder, manifest), names)
                vocabulary = _read_vocabulary(folder)
                list(verified)
            check_prompts(manifest.tasks, vocabulary)
        except (OSError, ValueError, OverflowError) as error:
            raise HierarchyNetError(f"{folder} is not a model bundle: {error}") from error
        profile = manifest.model, vocabulary, manifest.tasks, manifest.calibration
        return cls(*profile, folder, manifest.provenance, manifest.graphs, manifest.tensors)

    @property
    def files(self) -> list[Path]:
        return [self.folder / name for name in (MANIFEST, *_checked_files(self.graph_files))]

    @property
    def megabytes(self) -> float:
        return sum(file.stat().st_size for file in self.files) / 1e6

    def graphs(self, device: str) -> dict[str, Path]:
        """The `encoder`, and one step of the `decoder`."""
        return {part: self.folder / name for part, name in self.graph_files[device].items()}


def complete_folder(
    folder: Path, profile: Profile, tensors: Tensors, provenance: dict[str, Any]
) -> None:
    """Adds the vocabulary and the manifest to a folder that holds the weights and the graphs."""
    (folder / VOCABULARY).write_text(profile.vocabulary.to_json(), encoding="utf-8")
    digests = {name: _digest(folder / name) for name in _checked_files(GRAPHS)}
    described = profile.config, profile.tasks, profile.calibration
    Manifest(*described, GRAPHS, tensors, digests, provenance).write(folder)


def shipped_calibration() -> Calibration:
    """Stands in for a network that has none of its own: fitting one takes labelled lines."""
    return Manifest.read(DEFAULT_BUNDLE).calibration


def _checked_files(graphs: Mapping[str, Mapping[str, str]]) -> list[str]:
    names = dict.fromkeys(name for files in graphs.values() for name in files.values())
    return [VOCABULARY, WEIGHTS, *names]


def _read_vocabulary(folder: Path) -> Vocabulary:
    try:
        return Vocabulary.from_json((folder / VOCABULARY).read_text(encoding="utf-8"))
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise ValueError(f"{VOCABULARY} holds no vocabulary: {error}") from error


def _verify(folder: Path, manifest: Manifest, name: str) -> None:
    if _digest(folder / name) != manifest.sha256.get(name):
        raise HierarchyNetError(f"{folder / name} is damaged: its checksum differs")


def _digest(path: Path) -> str:
    with opened(path) as file:
        digest = hashlib.sha256()
        while piece := file.read(_BYTES_AT_ONCE):
            digest.update(piece)
        return digest.hexdigest()
