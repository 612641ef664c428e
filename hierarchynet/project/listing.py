"""The paths of a project's files, by name and by folder."""

from collections import defaultdict
from collections.abc import Iterable
from posixpath import commonpath


class Listing:
    """Its lists are replaced and never changed, so that other threads can go on reading them."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.on_disk = frozenset(paths)
        by_name, by_folder, folders_named = defaultdict(list), defaultdict(list), defaultdict(list)
        for path in self.on_disk:
            folder, _, name = path.rpartition("/")
            by_name[name].append(path)
            by_folder[folder].append(path)
        for folder in by_folder:
            folders_named[folder.rpartition("/")[2]].append(folder)
        self.by_name, self.by_folder = dict(by_name), dict(by_folder)
        self.folders_named = dict(folders_named)

    def folders_on_disk(self) -> set[str]:
        """Those that have its files, and those between them."""
        folders = set(self.by_folder)
        top = len(commonpath(folders)) if folders else 0
        for folder in self.by_folder:
            while len(folder) > top and (folder := folder.rpartition("/")[0]) not in folders:
                folders.add(folder)
        return folders

    def set_open(self, path: str, is_open: bool) -> None:
        """An open buffer counts even if it has no file."""
        if path not in self.on_disk:
            folder, _, name = path.rpartition("/")
            _set_member(self.by_name, name, path, is_open)
            _set_member(self.by_folder, folder, path, is_open)
            last = folder.rpartition("/")[2]
            _set_member(self.folders_named, last, folder, folder in self.by_folder)


def _set_member(lists: dict[str, list[str]], key: str, member: str, is_in: bool) -> None:
    if members := [each for each in lists.get(key, ()) if each != member] + [member] * is_in:
        lists[key] = members
    else:
        lists.pop(key, None)
