"""Reads a project's settings file, and lays it between the editor's settings and the flags."""

import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from hierarchynet.project.language_level import java_version
from hnet_server.globs import anchored_glob
from hnet_server.model_store import anchored
from hnet_server.settings import ADDED_UP, LINE_WIDTHS, MODEL_FIELDS, Layer, Settings, read_layer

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
    return layer._replace(
        values=with_globs_from([path.parent], relative_to(path.parent, layer.values))
    )


def read_editorconfig(java_file: Path) -> Layer:
    """Gives the line width. One that is `off`, or no number, is left unset."""
    import editorconfig  # which a check never needs

    source = f"the .editorconfig for {java_file.parent}"
    try:
        properties = editorconfig.get_properties(os.path.normpath(java_file.absolute()))
    except (editorconfig.EditorConfigError, OSError, ValueError, re.error) as error:
        return Layer(source, {}, [f"an .editorconfig is ignored: {' '.join(str(error).split())}"])
    if not re.fullmatch("[1-9][0-9]{0,8}", width := properties.get("max_line_length", "")):
        return Layer(source, {}, [])
    return Layer(source, {"line_width": min(max(int(width), LINE_WIDTHS[0]), LINE_WIDTHS[-1])}, [])


def with_globs_from(bases: Sequence[Path], values: dict[str, Any]) -> dict[str, Any]:
    """Makes the globs absolute, once for each folder that they may start from."""
    globs = tuple(anchored_glob(each, base) for each in values.get("exclude", ()) for base in bases)
    return values | {"exclude": globs} if globs else values


def relative_to(base: Path, values: dict[str, Any]) -> dict[str, Any]:
    """Makes the model's folder absolute."""
    return values | {"model": anchored(values["model"], base)} if "model" in values else values


def combined(*layers: dict[str, Any]) -> Settings:
    """A later layer wins, but exemptions add up."""
    values = {name: value for layer in layers for name, value in layer.items()}
    lists = {name: tuple(e for layer in layers for e in layer.get(name, ())) for name in ADDED_UP}
    values.update(lists)
    return Settings(**values)


def with_java_version(settings: Settings, folder: Path | None) -> Settings:
    """Takes the version from the folder's build files, unless it is set."""
    if settings.java_version or folder is None:
        return settings
    return replace(settings, java_version=java_version(folder))
