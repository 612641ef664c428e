"""The settings and the model for each file that a command is given."""

from argparse import Namespace
from functools import cache
from pathlib import Path
from typing import Any

from hierarchynet.writing.summarizer import Summarizer
from hnet_server.cli.terminal import complain
from hnet_server.flags import flag_values
from hnet_server.model_choice import ModelChoice
from hnet_server.settings import Settings
from hnet_server.settings_layers import (
    combined,
    project_file_for,
    read_project_file,
    with_java_version,
)


class Setup:
    """Reads each settings file once, when first needed."""

    def __init__(self, arguments: Namespace) -> None:
        self.has_problems = False  # in the settings files read so far
        self._flags = flag_values(arguments)
        self._project_file_for = cache(project_file_for)
        self._with_java_version = cache(with_java_version)
        self._settings_under = cache(lambda file: combined(self._read(file), self._flags))

    def settings(self, path: Path) -> Settings:
        settings = self._settings_under(self._project_file_for(path.parent))
        return self._with_java_version(settings, path.parent)

    def summarizer(self, path: Path) -> Summarizer:
        return ModelChoice.of(self.settings(path)).load()

    def _read(self, file: Path | None) -> dict[str, Any]:
        if file is None:
            return {}
        layer = read_project_file(file)
        for problem in layer.problems:
            complain(problem)
            self.has_problems = True
        return layer.values
