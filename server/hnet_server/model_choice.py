"""From settings to a loaded model."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from hierarchynet.bundle.manifest import MANIFEST
from hierarchynet.errors import HierarchyNetError
from hierarchynet.writing.summarizer import Summarizer
from hnet_server import model_store
from hnet_server.settings import Settings


class ModelChoice(NamedTuple):
    """Equal choices load the same model."""

    model: str  # an absolute folder, or a name in the store
    backend: str = "onnx"
    device: str = "auto"
    written_at: float | None = None  # tells a bundle from one that took its place

    @classmethod
    def of(cls, settings: Settings) -> Self:
        model = settings.model or model_store.selected()
        written_at = None
        with suppress(HierarchyNetError, OSError):  # loading will name the cause
            if (folder := _folder_of(model)) and (manifest := folder / MANIFEST).is_file():
                written_at = manifest.stat().st_mtime
        return cls(model, settings.backend, settings.device, written_at)

    def load(self, threads: int | None = None) -> Summarizer:
        return Summarizer.load(_folder_of(self.model), self.backend, self.device, threads)


def _folder_of(model: str) -> Path | None:
    return Path(model) if Path(model).is_absolute() else model_store.folder_of(model)
