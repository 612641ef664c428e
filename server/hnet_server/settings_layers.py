"""Reads a project's settings file, and lays it between the editor's settings and the flags."""

import os
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from hierarchynet.project.language_level import java_version
from hnet_server.model_store import anchored
from hnet_server.settings import MODEL_FIELDS, Layer, Settings, read_layer

PROJECT_FILE = ".hierarchynet.toml"


def project_file_for(folder: Path) -> Path | None:
    """The nearest one in `folder` or above it."""
    folder = Path(os.path.normpath(folder.absolute()))
    candidates = (each / PROJECT_FILE for each in (folder, *folder.parents))
    return next(filter(os.path.isfile, candidates), None)  # false, not an error, where denied


def read_project_file(path: Path, *, is_trusted: bool = True) -> Layer:
    try:
        layer = read_layer(str(path), tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError, RecursionError) as error:
        return Layer(str(path), {}, [f"{path}: ignored, as it cannot be read as TOML: {error}"])
    if not is_trusted and (ignored := [name for name in MODEL_FIELDS if name in layer.values]):
        layer.problems.append(
            f"{path}: ignored {', '.join(ignored)}, as the editor does not trust this project"
        )
        for name in ignored:
            del layer.values[name]
    return layer._replace(values=relative_to(path.parent, layer.values))


def relative_to(base: Path, values: dict[str, Any]) -> dict[str, Any]:
    """Makes the model's folder absolute."""
    return values | {"model": anchored(values["model"], base)} if "model" in values else values


def combined(*layers: dict[str, Any]) -> Settings:
    """A later layer wins."""
    return Settings(**{name: value for values in layers for name, value in values.items()})


def with_java_version(settings: Settings, folder: Path | None) -> Settings:
    """Takes the version from the folder's build files, unless it is set."""
    if settings.java_version or folder is None:
        return settings
    return replace(settings, java_version=java_version(folder))
