"""The one place that decides which Java files a folder has. In a repository, git decides."""

import os
import stat
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from hierarchynet.errors import cause_of
from hierarchynet.project.git import GitError, repository_of, run_git

OnError = Callable[[Path, str], None]  # takes what cannot be searched, and the cause
if TYPE_CHECKING:
    from hierarchynet.project.ignore_rules import IgnoreRules

_Rules = tuple[tuple[int, "IgnoreRules"], ...]  # nearest first, with its folder's length


def java_files(
    paths: Iterable[Path], on_error: OnError, on_link: Callable[[Path], None] | None = None
) -> Iterator[Path]:
    """Yields each file once. A path that is named is taken even if it is hidden or ignored.

    Files that only a link in a folder leads to come last. With `on_link`, they are left out, and
    it is given each such link.
    """
    search = _Search(on_error)
    for path in paths:
        yield from search.files_at(path, is_named=True)
    while search.links:
        link = search.links.popleft()
        files = search.files_at(link, is_named=False)
        if on_link is None:
            yield from files
        elif next(files, None):
            on_link(link)


def java_names(folder: Path) -> Iterator[str]:
    """The same choice for an index, by name alone, which is ten times as quick.

    Names are relative to the folder. It follows no link to a folder, and reports no errors.
    """
    search, waiting = _Search(lambda *_: None), [""]
    while waiting:
        prefix = waiting.pop()
        for name in dict.fromkeys(search.names(folder / prefix, is_named=not prefix)):
            if name.startswith(".") or "/." in name:
                continue
            if name.endswith(".java"):
                yield prefix + name
            elif _is_repository(f"{folder}/{prefix}{name}"):
                waiting.append(f"{prefix}{name.removesuffix('/')}/")


class _Search:
    def __init__(self, on_error: OnError) -> None:
        self.links = deque[Path]()  # met, and not yet followed
        self._on_error = on_error
        self._seen = set[Path]()
        self._real = cache(lambda path: Path(os.path.realpath(path)))

    def files_at(self, path: Path, is_named: bool) -> Iterator[Path]:
        real = self._real(path)
        if not os.path.isdir(path):
            if (is_named or path.suffix == ".java") and self._is_new(real):
                yield path
            return
        leads_back = not is_named and self._real(path.parent).is_relative_to(real)
        if leads_back or not self._is_new(real):
            return
        for name in sorted(set(self.names(path, is_named)), key=_files_before_folders):
            if not (name.startswith(".") or "/." in name):
                yield from self._taken(path / name, real / name)

    def _taken(self, path: Path, expected: Path) -> Iterator[Path]:
        """`expected` is where the path leads if it passes no link."""
        try:
            mode = path.lstat().st_mode
        except (FileNotFoundError, NotADirectoryError):  # deleted, or outside a sparse checkout
            return
        except OSError as error:
            self._on_error(path, cause_of(error))
            return
        if stat.S_ISLNK(mode) or self._real(path.parent) != expected.parent:
            self.links.append(path)
        elif path.suffix == ".java" and not stat.S_ISDIR(mode) and self._is_new(expected):
            yield path

    def _is_new(self, real: Path) -> bool:
        is_new = real not in self._seen
        self._seen.add(real)
        return is_new

    def names(self, folder: Path, is_named: bool) -> Iterator[str]:
        """The files and links of all kinds, relative to the folder and with `/` between names."""
        real = self._real(folder)
        if (top := repository_of(real)) is None:
            yield from self._walked(folder, enters_repositories=True)
            return
        try:
            if is_named and real != top and _is_ignored(real, top):
                yield from _listed(real)
                yield from self._walked(folder, enters_repositories=False)
            else:
                yield from _listed(real, "--others", "--exclude-standard")
        except GitError as error:
            self._on_error(folder, f"only git knows which files this repository has, and {error}")

    def _walked(self, root: Path, enters_repositories: bool) -> Iterator[str]:
        waiting: list[tuple[str, _Rules]] = [("", ())]
        while waiting:
            prefix, rules = waiting.pop()
            folder = root / prefix
            if os.path.lexists(folder / ".git"):
                if enters_repositories:
                    yield from (prefix + name for name in self.names(folder, is_named=False))
                continue
            try:
                if (file := folder / ".gitignore").is_file():
                    from hierarchynet.project.ignore_rules import IgnoreRules  # slow to import

                    rules = ((len(prefix), IgnoreRules(file)), *rules)
                with os.scandir(folder) as entries:
                    found = {e.name: e.is_dir(follow_symlinks=False) for e in entries}
            except OSError as error:
                self._on_error(Path(error.filename or folder), cause_of(error))
                continue
            for name, is_folder in found.items():
                if name.startswith(".") or _is_ruled_out(prefix + name, is_folder, rules):
                    continue
                if is_folder:
                    waiting.append((f"{prefix}{name}/", rules))
                else:
                    yield prefix + name


def _listed(folder: Path, *options: str) -> list[str]:
    """Git names a submodule or a nested repository, but none of its files."""
    output = run_git(folder, "ls-files", "-z", "--cached", *options)
    return os.fsdecode(output).split("\0")[:-1]


def _is_repository(path: str) -> bool:
    return os.path.lexists(f"{path}/.git") and not Path(path).is_symlink()


def _is_ignored(folder: Path, top: Path) -> bool:
    name = os.fsencode(f"./{folder.relative_to(top).as_posix()}\0")
    return bool(run_git(top, "check-ignore", "--no-index", "--stdin", "-z", given=name))


def _is_ruled_out(name: str, is_folder: bool, rules: _Rules) -> bool:
    verdicts = (each.ignores(name[start:], is_folder) for start, each in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _files_before_folders(name: str) -> tuple[list[str], str]:
    *folders, file = name.split("/")
    return folders, file
