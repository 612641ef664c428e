"""Unpacks a corpus's shards into files that are memory-mapped, for access in any order."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import overload

import numpy as np

from hierarchynet.project.commented import Note
from hnet_train.corpus.store import Corpus, Example
from hnet_train.staging import saving

_PLACE = np.dtype((np.int64, 4))  # where an example's JSON starts and ends, then its type's
_NAME_DIGITS = 16


def map_sources(corpus: Corpus, split: str, folder: Path) -> list["MappedExamples"]:
    """Unpacks what `folder` does not hold yet. Each file is named by its shard's content."""
    folder.mkdir(parents=True, exist_ok=True)
    sources = [source for source in corpus.sources if source.split == split]
    shards = "".join(_digest(corpus.folder / source.shard) for source in sources)
    path = folder / hashlib.sha256(shards.encode()).hexdigest()[:_NAME_DIGITS]
    if not path.with_suffix(".places").exists():
        _unpack((corpus.read(source) for source in sources), path)
    counts = json.loads(path.with_suffix(".counts").read_bytes())
    if not any(counts):
        return []
    text, places = (
        np.asarray(np.memmap(path.with_suffix(suffix), kind, "r"))
        for suffix, kind in ((".text", np.uint8), (".places", _PLACE))
    )
    return [MappedExamples(text, part) for part in np.split(places, np.cumsum(counts)[:-1])]


def remove_unpacked(folder: Path) -> None:
    """Leaves any file that `map_sources` did not write. Several processes may do this at once."""
    with suppress(OSError):
        for path in folder.glob("[0-9a-f]" * _NAME_DIGITS + ".*"):
            path.unlink(missing_ok=True)
        folder.rmdir()


class MappedExamples(Sequence[Example]):
    def __init__(self, text: np.ndarray, places: np.ndarray) -> None:
        self._text, self._places = text, places

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Example: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Example]: ...
    def __getitem__(self, index: int | slice) -> Example | Sequence[Example]:
        if isinstance(index, slice):
            return MappedExamples(self._text, self._places[index])
        start, end, notes_start, notes_end = self._places[index].tolist()
        path, owner, code, summary, tags, own = json.loads(self._text[start:end].tobytes())
        notes = _Notes(self._text[notes_start:notes_end])
        return Example(path, owner, code, summary, tags, notes, own)


class _Notes(Iterable[Note]):
    """Read on use, as a type can have thousands and most examples are trained without them."""

    def __init__(self, text: np.ndarray) -> None:
        self._text = text

    def __iter__(self) -> Iterator[Note]:
        return map(Note.from_json, json.loads(self._text.tobytes()))


def _unpack(sources: Iterable[Iterable[Example]], path: Path) -> None:
    """Several processes may do this at once. The places appear last."""
    counts: list[int] = []
    with (
        saving(path.with_suffix(".places")) as places,
        saving(path.with_suffix(".counts")) as sizes,
        saving(path.with_suffix(".text")) as text,
    ):

        def write(value: object) -> tuple[int, int]:
            return text.tell(), text.tell() + text.write(json.dumps(value).encode())

        notes, notes_place = None, (0, 0)
        for examples in sources:
            counts.append(0)
            for each in examples:
                if each.notes is not notes:
                    notes, notes_place = each.notes, write(tuple(each.notes))
                row = (each.path, each.owner, each.code, each.summary, each.tags, each.own_note)
                places.write(np.array([*write(row), *notes_place], np.int64).tobytes())
                counts[-1] += 1
        sizes.write(json.dumps(counts).encode())


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
