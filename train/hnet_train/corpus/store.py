"""The corpus on disk: `corpus.json`, and xz-compressed JSON Lines shards for each source."""

import json
import lzma
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TextIO, TypeVar

from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.commented import Note
from hnet_train.staging import new_folder

FORMAT_VERSION = 2  # format 1 has only methods, with no marks of overrides and no callers
SPLITS = ("test", "valid", "train")
_MANIFEST = "corpus.json"
_DESCRIBED = "described-"  # before the name of a source's shard

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Example:
    """A documented method. `notes` are its type's comments, with its own at `own_note`."""

    path: str
    owner: str
    code: str
    summary: str
    tags: dict[str, str]
    notes: Iterable[Note]
    own_note: int
    overrides: bool = False  # as far as is known

    @property
    def other_notes(self) -> list[Note]:
        return [note for index, note in enumerate(self.notes) if index != self.own_note]


class Described(NamedTuple):
    """A documented type, field, enum constant or record component. A type's code is its header."""

    kind: str
    path: str
    owner: str  # empty for a top-level type
    name: str
    code: str
    summary: str
    tags: dict[str, str]
    members: Sequence[str] = ()  # the headers of a type's first members
    supertypes: Sequence[str] = ()  # the direct ones, as they are written


@dataclass(frozen=True)
class SourceRecord:
    name: str
    split: str
    commit: str
    licence: str
    examples: int
    shard: str
    overrides: int = 0  # among the examples
    described: dict[str, int] = field(default_factory=dict)  # counts by kind

    @property
    def described_shard(self) -> str:
        """It is there only if it has rows."""
        return _DESCRIBED + self.shard

    @property
    def as_trained_on(self) -> dict[str, object]:
        """What a run keeps, to know its corpus again. Training reads none of the rest."""
        kept = ("name", "split", "commit", "licence", "examples", "shard")
        return {name: getattr(self, name) for name in kept}


class CorpusWriter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.sources: list[SourceRecord] = []
        self._described: TextIO | None = None
        self._kinds = Counter[str]()
        self.open_shards = ExitStack()

    def add_described(self, found: Iterable[Described]) -> None:
        """They belong to the source whose `add` ends next."""
        for each in found:
            if self._described is None:
                shard = self._open(_DESCRIBED + self._next_shard)
                self._described = self.open_shards.enter_context(shard)
            self._described.write(json.dumps(each._asdict()) + "\n")
            self._kinds[each.kind] += 1

    def add(
        self,
        name: str,
        split: str,
        types: Iterable[list[Example]],
        commit: str = "",
        licence: str = "unknown",
    ) -> SourceRecord:
        """Streams one line for each type, so that its notes are stored once."""
        shard, count, overrides = self._next_shard, 0, 0
        with self._open(shard) as file:
            for examples in types:
                first = examples[0]
                row = {
                    "path": first.path,
                    "owner": first.owner,
                    "notes": list(first.notes),
                    "methods": [(e.code, e.tags, e.own_note, e.overrides) for e in examples],
                }
                file.write(json.dumps(row) + "\n")
                count += len(examples)
                overrides += sum(each.overrides for each in examples)
        self.open_shards.close()
        kinds, self._kinds, self._described = dict(self._kinds), Counter(), None
        self.sources.append(
            SourceRecord(name, split, commit, licence, count, shard, overrides, kinds)
        )
        return self.sources[-1]

    @property
    def _next_shard(self) -> str:
        return f"{len(self.sources):04}.jsonl.xz"

    def _open(self, shard: str) -> TextIO:
        return lzma.open(self._folder / shard, "wt", encoding="utf-8", preset=1)


@contextmanager
def new_corpus(folder: Path) -> Iterator[CorpusWriter]:
    """Nothing appears in `folder` unless the block ends well."""
    with new_folder(folder, _MANIFEST) as staged:
        writer = CorpusWriter(staged)
        with writer.open_shards:
            yield writer
        manifest = {"format_version": FORMAT_VERSION, "sources": [*map(asdict, writer.sources)]}
        (staged / _MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            manifest = json.loads((folder / _MANIFEST).read_bytes())
            if manifest["format_version"] > FORMAT_VERSION:
                raise HierarchyNetError(
                    f"{folder} was mined by a newer release: upgrade to read it"
                )
            self.sources = [SourceRecord(**source) for source in manifest["sources"]]
        except OSError as error:
            cause = f"cannot read {_MANIFEST}: {error.strerror}"
            raise HierarchyNetError(f"{folder} is not a mined corpus: {cause}") from error
        except (ValueError, KeyError, TypeError) as error:
            cause = f"its {_MANIFEST} is damaged or another program's ({error})"
            raise HierarchyNetError(f"{folder} is not a mined corpus: {cause}") from error

    def by_source(self, split: str) -> list[list[Example]]:
        return [list(self.read(source)) for source in self.sources if source.split == split]

    def examples(self, split: str) -> list[Example]:
        return [example for source in self.by_source(split) for example in source]

    def read(self, source: SourceRecord) -> Iterator[Example]:
        return self._rows(source.shard, _examples_in, source.examples, "methods")

    def described(self, source: SourceRecord) -> Iterator[Described]:
        if count := sum(source.described.values()):
            shard = source.described_shard
            yield from self._rows(shard, lambda row: [Described(**row)], count, "declarations")

    def _rows(
        self, shard: str, read: Callable[[Any], Iterable[T]], expected: int, unit: str
    ) -> Iterator[T]:
        path, count = self.folder / shard, 0
        try:
            with lzma.open(path, "rt", encoding="utf-8") as lines:
                for row in map(json.loads, lines):
                    for each in read(row):
                        count += 1
                        yield each
        except (EOFError, lzma.LZMAError, ValueError, LookupError, TypeError) as error:
            raise HierarchyNetError(f"{path} is cut short or damaged: {error}") from error
        if count != expected:
            raise HierarchyNetError(
                f"{path} has {count} {unit}, but {_MANIFEST} gives it {expected}"
            )


def _examples_in(row: Any) -> Iterator[Example]:
    notes = tuple(map(Note.from_json, row["notes"]))
    for code, tags, own, *marks in row["methods"]:
        yield Example(row["path"], row["owner"], code, notes[own].summary, tags, notes, own, *marks)
