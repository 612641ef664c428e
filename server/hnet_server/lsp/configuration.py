"""Each open file's settings and model, from the editor, the project's file and the flags."""

import os
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from hierarchynet.home import home_folder
from hnet_server.lsp.conversion import path_of
from hnet_server.model_choice import ModelChoice
from hnet_server.settings import Layer, Settings
from hnet_server.settings_layers import (
    combined,
    project_file_for,
    read_editorconfig,
    read_project_file,
    relative_to,
    with_globs_from,
    with_java_version,
)

NO_FILE = ""  # the URI whose settings hold before any file is open


class Resolved(NamedTuple):
    settings: Settings
    model: ModelChoice
    project: Layer | None
    editorconfig: Layer | None


class Configuration:
    def __init__(self, flags: dict[str, Any], warn: Callable[[str], None]) -> None:
        self.is_trusted = False
        # The editor's values for each workspace folder, and under None for other files.
        self.editor: dict[Path | None, dict[str, Any]] = {None: {}}
        self._flags, self._warn = flags, warn
        self._resolved: dict[str, Resolved] = {}
        self._told: dict[str, list[str]] = {}

    def of(self, uri: str) -> Resolved:
        """Only the first call for a URI reads the disk."""
        if uri not in self._resolved:
            self.adopt(self._resolved | self.resolve([uri]))
        return self._resolved[uri]

    def resolve(self, uris: Iterable[str]) -> dict[str, Resolved]:
        """Reads the disk afresh."""
        read = cache(partial(read_project_file, is_trusted=self.is_trusted))
        editor, choose = self.editor, cache(ModelChoice.of)
        home = home_folder() or Path(os.sep).absolute()

        nearest_file, with_version = cache(project_file_for), cache(with_java_version)

        def of_file(path: Path | None) -> Resolved:
            folder = path.parent if path else None
            above = (folder, *folder.parents) if folder else ()
            root = next((each for each in above if each in editor), None)
            project = read(file) if folder and (file := nearest_file(folder)) else None
            # A relative path must not let an untrusted workspace supply the model.
            own = relative_to(root if root and self.is_trusted else home, editor[root])
            own = with_globs_from([root or folder or home], own)
            style = read_editorconfig(path) if path else None
            shared = (layer.values for layer in (style, project) if layer)
            settings = with_version(combined(own, *shared, self._flags), folder)
            return Resolved(settings, choose(settings), project, style)

        return {uri: of_file(path_of(uri)) for uri in uris}

    def adopt(self, resolved: dict[str, Resolved]) -> list[str]:
        """Forgets all other URIs, and returns those whose settings or model changed."""
        before, self._resolved = self._resolved, resolved
        for each in resolved.values():
            for layer in filter(None, (each.project, each.editorconfig)):
                self.tell(layer)
        return [uri for uri, now in resolved.items() if before.get(uri, now) != now]

    def tell(self, layer: Layer) -> None:
        """Gives each problem once for as long as it lasts."""
        for problem in layer.problems:
            if problem not in self._told.get(layer.source, ()):
                self._warn(problem)
        self._told[layer.source] = layer.problems
