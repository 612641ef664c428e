"""Reads the Java files of a folder or a git repository, and names its commit and licence."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, NoReturn

from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.files import java_files
from hierarchynet.project.git import GitError, read_blobs, run_git

_NO_OBJECT = "-"
_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying)[\w.-]*")
_LICENCES = {
    "Apache-2.0": r"Apache (Software )?License,?\s+(Version|v\.?) ?2",
    "MIT": r"Permission is hereby granted, free of charge",
    "BSD": r"Redistribution and use in source and binary forms",
    "GPL family": r"GNU (LESSER |AFFERO |LIBRARY )?GENERAL PUBLIC LICENSE",
    "EPL": r"Eclipse Public License",
    "MPL": r"Mozilla Public License",
}


class Survey(NamedTuple):
    java_files: int
    commit: str
    licence: str
    links: int  # to Java code that is not the source's own


@dataclass(frozen=True)
class Source:
    """A folder or one file, read as it is on disk, or a bare repository, read at its HEAD."""

    name: str
    path: Path
    split: str

    @property
    def is_bare(self) -> bool:
        return (self.path / "HEAD").is_file() and (self.path / "objects").is_dir()

    def survey(self) -> Survey:
        links: list[Path] = []
        files = self.files(links.append)
        java = [name for name in files if name.endswith(".java")]
        # The top-level licence file, or else the header of some Java file.
        names = sorted(filter(_is_licence, files), key=len)
        names += java[len(java) // 2 :][:10]
        licences = map(_licence_in, self.read([files[name] for name in names]))
        is_repository = self.is_bare or (self.path / ".git").exists()
        commit = self._git("rev-parse", "--revs-only", "HEAD") if is_repository else b""
        licence = next(filter(None, licences), "unknown")
        return Survey(len(java), commit.decode().strip(), licence, len(links))

    def files(self, on_link: Callable[[Path], None] = lambda _: None) -> dict[str, str]:
        """Maps each file's relative path to the key that `read` takes."""
        if self.path.suffix == ".java" and self.path.is_file():
            return {self.path.name: ""}
        if not self.path.is_dir():
            raise HierarchyNetError(f"{self.path} is not a folder, a Java file or a git repository")
        if not self.is_bare:
            found = [p for p in self.path.iterdir() if _is_licence(p.name)]
            found += java_files([self.path], _refuse, on_link)
            names = {path.relative_to(self.path).as_posix() for path in found if path.is_file()}
            return {name: name for name in sorted(names)}
        objects = self._git("rev-list", "--objects", "--missing=print", "--no-walk", "HEAD", "--")
        missing = set(re.findall(r"(?m)^\?(\w+)", objects.decode(errors="replace")))
        listing = self._git("ls-tree", "-r", "-z", "HEAD").decode(errors="replace")
        entries = (entry.split("\t", 1) for entry in listing.split("\0") if entry)
        blobs = {name: about.split()[2] for about, name in entries if about.startswith("100")}
        return {name: _NO_OBJECT if blob in missing else blob for name, blob in blobs.items()}

    def read(self, keys: Sequence[str]) -> Iterator[bytes]:
        """Yields each file's bytes; a blob that a partial clone lacks is empty."""
        if not (keys and self.is_bare):
            yield from ((self.path / key).read_bytes() for key in keys)
            return
        yield from read_blobs(self.path, keys, is_bare=True)

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        try:
            return run_git(self.path, *arguments, given=given, is_bare=self.is_bare)
        except GitError as error:
            _refuse(self.path, str(error))


def _refuse(path: Path, cause: str) -> NoReturn:
    raise HierarchyNetError(f"{path}: {cause}")


def _is_licence(name: str) -> bool:
    return bool(_LICENCE_FILE.fullmatch(name)) and not name.endswith(".java")


def _licence_in(content: bytes) -> str:
    """Names the one that is mentioned first."""
    text = " ".join(content.decode(errors="replace").split())
    found = ((re.search(pattern, text, re.I), name) for name, pattern in _LICENCES.items())
    return min(((match.start(), name) for match, name in found if match), default=(0, ""))[1]
