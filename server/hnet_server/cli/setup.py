"""The settings and the model for each file that a command is given."""

import os
from argparse import Namespace
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from hierarchynet.writing.summarizer import Summarizer
from hnet_server.cli.terminal import complain
from hnet_server.flags import flag_values
from hnet_server.model_choice import ModelChoice
from hnet_server.settings import Layer, Settings
from hnet_server.settings_layers import (
    combined,
    project_file_for,
    read_editorconfig,
    read_project_file,
    with_globs_from,
    with_java_version,
)


class Setup:
    """Reads each settings file once, when first needed."""

    def __init__(self, arguments: Namespace, paths: Sequence[Path] = ()) -> None:
        """The globs of flags start from the current folder, and from those of `paths`."""
        self.has_problems = False  # in the settings files read so far
        parents = dict.fromkeys(path.parent for path in paths if path.suffix == ".java")
        outside = (p for p in parents if not Path(os.path.realpath(p)).is_relative_to(Path.cwd()))
        bases = dict.fromkeys([Path(), *filter(os.path.isdir, paths), *outside])
        self._flags = with_globs_from(list(bases), flag_values(arguments))
        self._project_file_for = cache(project_file_for)
        self._with_java_version = cache(with_java_version)
        self._read = cache(lambda file: self._values(read_project_file(file)) if file else {})
        self._told = set[str]()

    def settings(self, path: Path, for_writing: bool = False) -> Settings:
        """Only writing needs the line width, which takes reading for each file."""
        style = self._values(read_editorconfig(path)) if for_writing else {}
        settings = combined(style, self._read(self._project_file_for(path.parent)), self._flags)
        return self._with_java_version(settings, path.parent)

    def summarizer(self, path: Path) -> Summarizer:
        return ModelChoice.of(self.settings(path)).load()

    def _values(self, layer: Layer) -> dict[str, Any]:
        for problem in layer.problems:
            if problem not in self._told:
                complain(problem)
            self._told.add(problem)
            self.has_problems = True
        return layer.values
