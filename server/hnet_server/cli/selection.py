"""Chooses the files of `hnet doc`: all that its paths hold, or those that have changed."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.files import OnError, java_files
from hierarchynet.project.git import repository_of
from hnet_server.cli.changes import Changes, Versions
from hnet_server.cli.terminal import complain

Selection = dict[Path, Versions | None]  # a file with no versions is taken whole

_NOTHING_TO_CHECK = (
    "there is no Java file to check; what is hidden, ignored or in a submodule must be named"
)


def is_under_pre_commit() -> bool:
    return os.environ.get("PRE_COMMIT") == "1"


class Selector:
    def __init__(
        self, on_error: OnError, on_link: Callable[[Path], None] | None, needs_a_file: bool
    ) -> None:
        self._on_error, self._on_link, self._needs_a_file = on_error, on_link, needs_a_file
        self._real_folder = cache(Path.resolve)
        self._repository_of = cache(repository_of)

    def whole(self, paths: Sequence[Path]) -> Selection:
        files: Selection = dict.fromkeys(java_files(paths, self._on_error, self._on_link))
        self._require(bool(files))
        return files

    def since(self, paths: Sequence[Path], revision: str) -> Selection:
        changes_in = cache(lambda top: _told(Changes.since(top, revision)))
        for path in paths:
            changes_in(self._place(path)[0])  # a wrong revision is an error even with no file
        files = self.whole(paths)
        return self._changed([(path, *self._place(path)) for path in files], changes_in)

    def staged(self, paths: Sequence[Path]) -> Selection:
        """Under pre-commit it follows that program's own options, which decide what is named."""
        start, end = (os.environ.get(f"PRE_COMMIT_{each}_REF") for each in ("FROM", "TO"))
        is_range = is_under_pre_commit() and start and end

        @cache
        def changes_in(top: Path) -> Changes:
            return _told(Changes.since(top, start or "", end)) if is_range else Changes.staged(top)

        named = [(path, *self._place(path)) for path in paths if not os.path.isdir(path)]
        untouched = [path for path, top, name in named if not changes_in(top).is_touched(name)]
        if untouched and is_under_pre_commit() and not is_range:
            return self.whole(paths)  # only --all-files and --files name what is not staged
        for path in untouched:
            if not os.path.lexists(path):
                self._on_error(path, "there is no such file")
            elif not is_range:
                complain(f"{path}: skipped, as no change to it is staged")
        folders = filter(os.path.isdir, paths)
        found = [each for folder in folders for each in self._recorded_in(folder, changes_in)]
        return self._changed(named + found, changes_in)

    def _recorded_in(
        self, folder: Path, changes_in: Callable[[Path], Changes]
    ) -> Iterator[tuple[Path, Path, str]]:
        """It looks at no file on disk, which in a large repository would take most of the time."""
        top, inside = self._place(folder)
        changes, prefix = changes_in(top), "" if inside == "." else f"{inside}/"
        names = [name for name in changes.recorded or () if name.startswith(prefix)]
        self._require(bool(names) or any(java_files([folder], self._on_error)))
        for name in filter(changes.is_touched, names):
            if "/." not in f"/{name.removeprefix(prefix)}":
                yield folder / name.removeprefix(prefix), top, name

    def _changed(
        self, files: Sequence[tuple[Path, Path, str]], changes_in: Callable[[Path], Changes]
    ) -> Selection:
        paths: dict[Path, dict[str, Path]] = {}
        for path, top, name in files:
            paths.setdefault(top, {}).setdefault(name, path)
        return {
            by_name[name]: versions
            for top, by_name in paths.items()
            for name, versions in changes_in(top).versions(by_name).items()
        }

    def _place(self, path: Path) -> tuple[Path, str]:
        """The repository, and the path within it."""
        is_folder = os.path.isdir(path)
        if is_folder or path.is_symlink():
            real = Path(os.path.realpath(path))
        else:
            real = self._real_folder(path.parent) / path.name
        if (top := self._repository_of(real if is_folder else real.parent)) is None:
            raise HierarchyNetError(f"{path} is in no git repository, so its changes are unknown")
        return top, real.relative_to(top).as_posix()

    def _require(self, has_a_file: bool) -> None:
        if self._needs_a_file and not has_a_file:
            raise HierarchyNetError(_NOTHING_TO_CHECK)


def _told(changes: Changes) -> Changes:
    if changes.notice:
        complain(changes.notice)
    return changes
