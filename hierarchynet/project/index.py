"""The symbols of all files in a project, read when a question needs them or ahead of time."""

import os
import pickle
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from functools import lru_cache, partial
from threading import Event, Lock, Thread

from hierarchynet.processes import in_processes
from hierarchynet.project.reading import read_file
from hierarchynet.project.symbols import FileSymbols
from hierarchynet.syntax.limits import OverLimitError
from hierarchynet.syntax.parsing import parse

FilePath = str | os.PathLike[str]
Read = Callable[[str], bytes]

# A quick search for what a file may declare. Each starts with a literal, which is found fastest.
_DECLARED = [
    re.compile(keyword + rb"\s+([\w$.\x80-\xff]+)")
    for keyword in (b"class", b"interface", b"enum", b"record", b"package")
]
_FILES_PER_TASK = 16


class _Entry:
    """One version of a file. A change replaces the entry, so late readers fill only an orphan."""

    __slots__ = ("buffer", "names", "packed")

    def __init__(self, buffer: bytes | None = None) -> None:
        self.buffer = buffer
        self.packed: bytes | None = None
        self.names: frozenset[str] | None = None


class _Listing:
    """Its lists are replaced and never changed, so that other threads can go on reading them."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.at_first = frozenset(paths)
        by_name, by_folder, folders_named = defaultdict(list), defaultdict(list), defaultdict(list)
        for path in self.at_first:
            folder, _, name = path.rpartition("/")
            by_name[name].append(path)
            by_folder[folder].append(path)
        for folder in by_folder:
            folders_named[folder.rpartition("/")[2]].append(folder)
        self.by_name, self.by_folder = dict(by_name), dict(by_folder)
        self.folders_named = dict(folders_named)

    def set(self, path: str, exists: bool) -> None:
        folder, _, name = path.rpartition("/")
        _set_member(self.by_name, name, path, exists)
        _set_member(self.by_folder, folder, path, exists)
        _set_member(self.folders_named, folder.rpartition("/")[2], folder, True)


class ProjectIndex:
    """Gives the same answers whether or not it has been filled, to any thread, without waiting.

    `list_files` is called at the first question that needs it, and gives paths with `/` between
    their parts. `read` gives a file's UTF-8, or raises OSError. `spell` gives the listed form of
    a path that a caller names. The index can be pickled, and filled by processes, if these can.
    """

    def __init__(
        self,
        list_files: Callable[[], Iterable[str]],
        read: Read,
        spell: Callable[[FilePath], str] = str,
    ) -> None:
        self._list_files, self._read, self.spell = list_files, read, spell
        self._entries: dict[str, _Entry] = {}
        self._exists: dict[str, bool] = {}  # what has changed since the listing may have been made
        self._listing: _Listing | None = None
        self._names_by_folder: dict[str, dict[str, list[str]]] = {}
        self._lock = Lock()  # orders changes, and is never held while files are listed or read

    @classmethod
    def of(cls, sources: Mapping[str, bytes] | None = None) -> "ProjectIndex":
        """An index of texts in memory. With none, a file knows only itself and the JDK."""
        held = dict(sources or {})
        return cls(held.keys, held.__getitem__)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _lock=Lock())

    def update(self, path: FilePath, buffer: bytes | None = None) -> None:
        """Takes the text of an open buffer, or without one, notes that the file was written."""
        path = self.spell(path)
        if buffer is not None:
            self._change(path, _Entry(buffer))
        else:
            self._change(path, self._open_entry(path), exists=True)

    def close(self, path: FilePath) -> None:
        """Forgets a buffer, so that the file counts again if there is one."""
        self._change(self.spell(path), None)

    def remove(self, path: FilePath) -> None:
        """Notes that a file or a folder was deleted. Open buffers count until they are closed."""
        path = self.spell(path)
        is_file = path.endswith(".java")
        for each in [path] if is_file else self.paths():
            if is_file or each.startswith(path + "/"):
                self._change(each, self._open_entry(each), exists=False)

    def paths(self) -> list[str]:
        folders = list(self._listed().by_folder.values())
        return sorted(path for paths in folders for path in paths)

    def paths_named(self, name: str) -> list[str]:
        return self._listed().by_name.get(name, [])

    def symbols(self, path: FilePath) -> FileSymbols:
        """A file that is missing, cannot be read or is over a limit declares nothing."""
        return self._symbols(self.spell(path))

    def declaring(self, package: str, name: str, near: str | None) -> dict[str, FileSymbols]:
        """Returns the files that declare a top-level type, by path.

        A type that is not named like its file is not public, so it is sought only for a file of
        the same package, whose path is `near`.
        """
        listing, ending = self._listed(), "/" + package.replace(".", "/")
        paths = [
            path
            for path in listing.by_name.get(f"{name}.java", ())
            if not package
            or f"/{path}".endswith(f"{ending}/{name}.java")
            or package in self._names(path)
        ]
        if near is not None:
            alike = listing.folders_named.get(package.rpartition(".")[2], ()) if package else ()
            folders = {each for each in alike if f"/{each}".endswith(ending)}
            for folder in {near.rpartition("/")[0], *folders}:
                paths += self._names_in(folder).get(name, ())
        found = {path: self._symbols(path) for path in paths}
        return {path: each for path, each in found.items() if each.declares(package, name)}

    def fill(self, workers: int = 1, stop: Event | None = None) -> None:
        """Reads every file. Several workers are processes, which only the main thread can start."""
        entries = [(path, self._entry(path)) for path in self.paths()]
        unread = [(path, entry) for path, entry in entries if entry.packed is None]
        size = _FILES_PER_TASK if workers > 1 else 1
        tasks = [unread[start : start + size] for start in range(0, len(unread), size)]
        files = ([(path, entry.buffer) for path, entry in task] for task in tasks)
        pack = partial(_pack_files, self._read)
        if workers > 1 and len(tasks) > 1:
            results = in_processes(pack, files, workers)
        else:
            results = (pack(each) for each in files)
        with closing(results):
            for task, packed in zip(tasks, results, strict=True):
                for (_, entry), each in zip(task, packed, strict=True):
                    entry.packed = each
                if stop is not None and stop.is_set():
                    return

    def fill_in_background(self, stop: Event | None = None) -> Thread:
        thread = Thread(target=self.fill, args=(1, stop), name="index", daemon=True)
        thread.start()
        return thread

    def _change(self, path: str, entry: _Entry | None, exists: bool | None = None) -> None:
        with self._lock:
            self._entries[path] = entry or _Entry()
            if exists is not None:
                self._exists[path] = exists
            if self._listing is not None:
                self._listing.set(path, self._is_present(path, self._listing))
            folder = path.rpartition("/")[0]
            kept = self._names_by_folder.copy()
            kept.pop(folder, None)
            self._names_by_folder = kept

    def _listed(self) -> _Listing:
        if self._listing is None:
            listing = _Listing(self._list_files())
            with self._lock:
                for path in self._entries.copy():
                    listing.set(path, self._is_present(path, listing))
                self._listing = self._listing or listing
        return self._listing

    def _is_present(self, path: str, listing: _Listing) -> bool:
        is_on_disk = self._exists.get(path, path in listing.at_first)
        return is_on_disk or self._open_entry(path) is not None

    def _open_entry(self, path: str) -> _Entry | None:
        entry = self._entries.get(path)
        return entry if entry is not None and entry.buffer is not None else None

    def _entry(self, path: str) -> _Entry:
        return self._entries.get(path) or self._entries.setdefault(path, _Entry())

    def _source(self, path: str, entry: _Entry) -> bytes:
        is_gone = entry.buffer is None and not self._exists.get(path, True)
        return b"" if is_gone else _source_of(self._read, path, entry.buffer)

    def _symbols(self, path: str) -> FileSymbols:
        entry = self._entry(path)
        if entry.packed is None:
            entry.packed = _pack(self._source(path, entry))
        return _unpack(entry.packed)

    def _names(self, path: str) -> frozenset[str]:
        """Includes the file's package and types, and is much quicker than parsing it."""
        entry = self._entry(path)
        if entry.names is None:
            entry.names = frozenset(_declared_names(self._source(path, entry)))
        return entry.names

    def _names_in(self, folder: str) -> dict[str, list[str]]:
        cache = self._names_by_folder  # a change replaces it, as it does an entry
        if folder not in cache:
            paths = defaultdict(list)
            for path in self._listed().by_folder.get(folder, ()):
                for name in self._names(path):
                    paths[name].append(path)
            cache[folder] = dict(paths)
        return cache[folder]


def _set_member(lists: dict[str, list[str]], key: str, member: str, is_in: bool) -> None:
    members = lists.get(key, [])
    if (member in members) != is_in:
        lists[key] = [*members, member] if is_in else [each for each in members if each != member]


def _declared_names(source: bytes) -> Iterator[str]:
    for pattern in _DECLARED:
        for name in pattern.findall(source):
            yield name.decode(errors="replace")


def _pack(source: bytes) -> bytes:
    """Comments are most of the bytes, and compress well. Packed symbols never leave memory."""
    try:
        symbols = read_file(parse(source).root_node)
    except OverLimitError:
        symbols = FileSymbols()
    return zlib.compress(pickle.dumps(symbols, pickle.HIGHEST_PROTOCOL), 4)


def _pack_files(read: Read, files: list[tuple[str, bytes | None]]) -> list[bytes]:
    return [_pack(_source_of(read, path, buffer)) for path, buffer in files]


def _source_of(read: Read, path: str, buffer: bytes | None) -> bytes:
    try:
        return read(path) if buffer is None else buffer
    except (OSError, KeyError, OverLimitError):
        return b""


@lru_cache(maxsize=256)
def _unpack(packed: bytes) -> FileSymbols:
    return pickle.loads(zlib.decompress(packed))
