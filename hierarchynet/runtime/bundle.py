"""A trained model as a folder of JSON, safetensors and ONNX files. None of them holds code."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from hierarchynet.config import ModelConfig
from hierarchynet.errors import HierarchyNetError
from hierarchynet.text.vocabulary import Vocabulary

FORMAT_VERSION = 2
DEFAULT_BUNDLE = Path(__file__).parent.parent / "default_model"

MANIFEST = "bundle.json"
VOCABULARY = "vocabulary.json"
WEIGHTS = "weights.safetensors"
ENCODER = "encoder.onnx"
DECODER = "decoder.onnx"
_CHECKED_FILES = (VOCABULARY, WEIGHTS, ENCODER, DECODER)


@dataclass(frozen=True)
class Bundle:
    folder: Path
    config: ModelConfig
    vocabulary: Vocabulary
    provenance: dict[str, Any]

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        """Opens the bundle in `folder`, or the one that ships in the package."""
        folder = folder or DEFAULT_BUNDLE
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format_version"] > FORMAT_VERSION:
                raise HierarchyNetError(f"{folder} is from a newer release: upgrade to use it")
            for name in _CHECKED_FILES:
                if _digest(folder / name) != manifest["sha256"][name]:
                    raise HierarchyNetError(f"{folder / name} is damaged: its checksum differs")
            vocabulary = Vocabulary.from_json((folder / VOCABULARY).read_text(encoding="utf-8"))
            return cls(folder, ModelConfig(**manifest["model"]), vocabulary, manifest["provenance"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise HierarchyNetError(f"{folder} is not a model bundle: {error}") from error

    def write_manifest(self) -> None:
        """Completes a folder that already holds the weights and the graphs."""
        (self.folder / VOCABULARY).write_text(self.vocabulary.to_json(), encoding="utf-8")
        manifest = {
            "format_version": FORMAT_VERSION,
            "model": asdict(self.config),
            "sha256": {name: _digest(self.folder / name) for name in _CHECKED_FILES},
            "provenance": self.provenance,
        }
        (self.folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
