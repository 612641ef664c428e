"""The symbols of all files in a project, read when a question needs them or ahead of time."""

import os
import pickle
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from functools import lru_cache, partial
from itertools import takewhile
from threading import Event, Lock

from hierarchynet.javadoc.triple_slashes import markdown_rule
from hierarchynet.processes import in_processes
from hierarchynet.project.half_typed import restored
from hierarchynet.project.listing import Listing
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

    __slots__ = ("buffer", "earlier", "names", "packed", "stamp")

    def __init__(self, buffer: bytes | None = None, stamp: int = 0) -> None:
        self.buffer, self.stamp = buffer, stamp
        self.earlier: bytes | None = None  # the last buffer known to parse, or else the first
        self.packed: bytes | None = None
        self.names: frozenset[str] | None = None


class ProjectIndex:
    """Gives the same answers whether or not it has been filled, to any thread.

    `list_files` is called at the first question that needs it, and gives paths with `/` between
    their parts. `read` gives a file's UTF-8, or raises OSError. `spell` gives the listed form of
    a path that a caller names. `stamp` gives a number that changes with a file or folder, if they
    can change. The index can be pickled, and filled by processes, if these can.
    """

    def __init__(
        self,
        list_files: Callable[[], Iterable[str]],
        read: Read,
        spell: Callable[[FilePath], str] = str,
        stamp: Callable[[str], int] = len,
        java_version: int = 0,
    ) -> None:
        self._list_files, self._read, self.spell, self._stamp = list_files, read, spell, stamp
        self._java_version = java_version
        self._entries: dict[str, _Entry] = {}
        self._asked: dict[str, _Entry] = {}  # those that an answer may rest on
        self._listing: Listing | None = None
        self._listings_dropped = 0
        self._folder_stamps: dict[str, int] = {}
        self._names_by_folder: dict[str, dict[str, list[str]]] = {}
        self._lock = Lock()  # orders changes, and is never held while files are listed or read
        self._listing_lock = Lock()  # to finish a listing is quicker than to start another

    @classmethod
    def of(cls, sources: Mapping[str, bytes] | None = None) -> "ProjectIndex":
        """An index of texts in memory. With none, a file knows only itself and the JDK."""
        held = dict(sources or {})
        return cls(held.keys, held.__getitem__)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not name.endswith("_lock")}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _lock=Lock(), _listing_lock=Lock())

    def update(self, path: FilePath, buffer: bytes | None = None) -> None:
        """Takes the text of an open buffer, or without one, notes that the file was written."""
        path = self.spell(path)
        if buffer is not None:
            return self._change(path, _Entry(buffer))
        self._forget(path)
        if (listing := self._listing) is None or path not in listing.on_disk:
            self._drop_listing()  # only a new one can tell whether the file is ignored

    def close(self, path: FilePath) -> None:
        """Forgets a buffer, so that the file counts again if there is one."""
        self._change(self.spell(path), None)

    def remove(self, path: FilePath) -> None:
        """Notes that a file or a folder was deleted. Open buffers count until they are closed."""
        self._forget(self.spell(path))
        self._drop_listing()

    def notice_changes(self, thoroughly: bool = False) -> bool:
        """Checks the files that answers rest on, and the folders. Returns whether any changed.

        Only a thorough look finds the first Java file of an old folder, or new rules of git's.
        """
        asked = ((path, e.stamp) for path, e in self._asked.copy().items() if e.buffer is None)
        changed = [path for path, stamp in asked if self._stamp(path) != stamp]
        for path in changed:
            self._forget(path)
        listing = self._listing
        is_outdated = listing is not None and (
            any(self._stamp(folder) != stamp for folder, stamp in self._folder_stamps.items())
            or (thoroughly and listing.on_disk != frozenset(self._list_files()))
        )
        if is_outdated:
            self._drop_listing()
        return is_outdated or bool(changed)

    def paths(self) -> list[str]:
        folders = list(self.listed().by_folder.values())
        return sorted(path for paths in folders for path in paths)

    def listed(self) -> Listing:
        with self._listing_lock:
            if (listing := self._listing) is None:
                dropped, listing = self._listings_dropped, Listing(self._list_files())
                stamps = {each: self._stamp(each) for each in listing.folders_on_disk()}
                with self._lock:
                    for path, entry in self._entries.copy().items():
                        if entry.buffer is not None:
                            listing.set_open(path, True)
                    if dropped == self._listings_dropped:
                        self._listing, self._folder_stamps = listing, stamps
        return listing

    def paths_beside(self, path: str) -> list[str]:
        """Those in the same folder."""
        return sorted(self.listed().by_folder.get(path.rpartition("/")[0], ()))

    def symbols(self, path: FilePath) -> FileSymbols:
        """A file that is missing, cannot be read or is over a limit declares nothing."""
        return self._symbols(self.spell(path))

    def source(self, path: str) -> bytes:
        """Empty if it cannot be read."""
        return _source_of(self._read, path, self._asked_entry(path).buffer)

    def declaring(
        self, package: str, name: str, near: str | None, besides: str = ""
    ) -> dict[str, FileSymbols]:
        """Returns the files that declare a top-level type, by path. It never parses `besides`.

        A type that is not named like its file is not public, so it is sought only for a file of
        the same package, whose path is `near`.
        """
        listing, ending = self.listed(), "/" + package.replace(".", "/")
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
        found = {path: self._symbols(path) for path in paths if path != besides}
        return {path: each for path, each in found.items() if each.declares(package, name)}

    def fill(self, workers: int = 1, stop: Event | None = None) -> None:
        """Reads every file. Several workers are processes, which only the main thread can start.

        It leaves open buffers, as the next keystroke would undo the work.
        """
        listing, stop = self.listed(), stop or Event()
        paths = takewhile(lambda _: not stop.is_set(), listing.on_disk)
        entries = ((path, self._entry(path)) for path in paths)
        unread = [(path, e) for path, e in entries if e.packed is None and e.buffer is None]
        size = _FILES_PER_TASK if workers > 1 else 1
        tasks = [unread[start : start + size] for start in range(0, len(unread), size)]
        files = ([path for path, _ in task] for task in tasks)
        pack = partial(_pack_files, self._read, self._java_version)
        if workers > 1 and len(tasks) > 1:
            results = in_processes(pack, files, workers)
        else:
            results = (pack(each) for each in files)
        with closing(results):
            for task, packed in zip(tasks, results, strict=True):
                for (_, entry), each in zip(task, packed, strict=True):
                    entry.packed = each
                if stop.is_set():
                    return

    def _change(self, path: str, entry: _Entry | None, keeps_buffer: bool = False) -> None:
        with self._lock:
            if keeps_buffer and path in self._entries and self._entries[path].buffer is not None:
                return
            if entry is None:
                self._entries.pop(path, None)
            else:
                if before := self._entries.get(path):
                    entry.earlier = before.earlier or before.buffer
                self._entries[path] = entry
            self._asked.pop(path, None)
            if self._listing is not None:
                self._listing.set_open(path, entry is not None)
            kept = self._names_by_folder.copy()
            kept.pop(path.rpartition("/")[0], None)
            self._names_by_folder = kept

    def _forget(self, path: str) -> None:
        self._change(path, None, keeps_buffer=True)

    def _drop_listing(self) -> None:
        with self._lock:
            self._listing, self._names_by_folder = None, {}
            self._listings_dropped += 1

    def _entry(self, path: str) -> _Entry:
        entries = self._entries
        return entries.get(path) or entries.setdefault(path, _Entry(stamp=self._stamp(path)))

    def _asked_entry(self, path: str) -> _Entry:
        """What was only read ahead is not watched, so it is checked when first needed."""
        known = self._entries.get(path)
        if known is None or self._asked.get(path) is not known:
            if known and known.buffer is None and known.stamp != self._stamp(path):
                self._forget(path)
            known = self._asked[path] = self._entry(path)
        return known

    def _symbols(self, path: str) -> FileSymbols:
        entry = self._asked_entry(path)
        if entry.packed is None:
            entry.packed = _pack(self._read_symbols(path, entry))
        recent = _recently_unpacked(path)
        if (symbols := recent.get(entry.packed)) is None:
            recent.clear()
            symbols = recent[entry.packed] = pickle.loads(zlib.decompress(entry.packed))
        return symbols

    def _read_symbols(self, path: str, entry: _Entry) -> FileSymbols:
        symbols, parses = _symbols_in(
            _source_of(self._read, path, entry.buffer), self._java_version
        )
        if parses or entry.buffer is None:
            entry.earlier = entry.buffer
            return symbols
        for buffer in dict.fromkeys((entry.earlier, None)):
            earlier, parses = _symbols_in(_source_of(self._read, path, buffer), self._java_version)
            if parses:
                return symbols._replace(types=restored(symbols.types, earlier.types))
        return symbols

    def _names(self, path: str) -> frozenset[str]:
        """Includes the file's package and types, and is much quicker than parsing it."""
        entry = self._asked_entry(path)
        if entry.names is None:
            entry.names = frozenset(_declared_names(_source_of(self._read, path, entry.buffer)))
        return entry.names

    def _names_in(self, folder: str) -> dict[str, list[str]]:
        cache = self._names_by_folder  # a change replaces it, as it does an entry
        if folder not in cache:
            paths = defaultdict(list)
            for path in self.listed().by_folder.get(folder, ()):
                for name in self._names(path):
                    paths[name].append(path)
            cache[folder] = dict(paths)
        return cache[folder]


def _declared_names(source: bytes) -> Iterator[str]:
    for pattern in _DECLARED:
        for name in pattern.findall(source):
            yield name.decode(errors="replace")


def _symbols_in(source: bytes, java_version: int) -> tuple[FileSymbols, bool]:
    """Also returns whether it has no syntax error."""
    try:
        root = parse(source).root_node
    except OverLimitError:
        return FileSymbols(), True
    return read_file(root, markdown_rule(source, java_version)), not root.has_error


def _pack(symbols: FileSymbols) -> bytes:
    """Comments are most of the bytes, and compress well. Packed symbols never leave memory."""
    return zlib.compress(pickle.dumps(symbols, pickle.HIGHEST_PROTOCOL), 1)


def _pack_files(read: Read, java_version: int, paths: list[str]) -> list[bytes]:
    return [_pack(_symbols_in(_source_of(read, path, None), java_version)[0]) for path in paths]


def _source_of(read: Read, path: str, buffer: bytes | None) -> bytes:
    try:
        return read(path) if buffer is None else buffer
    except (OSError, KeyError, OverLimitError):
        return b""


@lru_cache(maxsize=256)
def _recently_unpacked(path: str) -> dict[bytes, FileSymbols]:
    """Holds one version of a file, so that editing a long one does not fill the memory."""
    return {}
