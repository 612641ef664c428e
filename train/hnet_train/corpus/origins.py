"""Gives each mined file its project, on disk or in a bare repository."""

from functools import lru_cache
from pathlib import Path

from hierarchynet.project.document import Origin
from hierarchynet.project.index import FilePath, ProjectIndex
from hierarchynet.project.listing import Listing
from hierarchynet.project.projects import Projects
from hnet_train.corpus.decoding import decoded
from hnet_train.corpus.sources import Source

_FOLDERS_HELD = 16


def origin_of(source: Source, path: str) -> Origin:
    projects = _projects_of(source)
    if isinstance(projects, _BareProject):
        return Origin(Path(path), projects)
    return Origin(source.path if source.path.is_file() else source.path / path, projects)


@lru_cache(maxsize=1)
def _projects_of(source: Source) -> Projects:
    """A worker takes the sources in turn."""
    return _BareProject(source) if source.is_bare else Projects()


class _BareProject(Projects):
    """It reads a folder at a time, as each reading starts git."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        self._source = source
        self._keys = {path: key for path, key in source.files().items() if path.endswith(".java")}
        self._folders = Listing(self._keys).by_folder
        self._contents = lru_cache(_FOLDERS_HELD)(self._read_folder)
        self._index = ProjectIndex(self._keys.keys, self._read, lambda path: Path(path).as_posix())

    def index_for(self, file: FilePath, package: str, java_version: int = 0) -> ProjectIndex:
        return self._index

    def _read(self, path: str) -> bytes:
        return decoded(self._contents(path.rpartition("/")[0])[path]).encode()

    def _read_folder(self, folder: str) -> dict[str, bytes]:
        paths = self._folders[folder]
        contents = self._source.read([self._keys[each] for each in paths])
        return dict(zip(paths, contents, strict=True))
