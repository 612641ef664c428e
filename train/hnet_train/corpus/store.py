"""The corpus on disk: `corpus.json`, and one xz-compressed JSON Lines shard for each source."""

import json
import lzma
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hierarchynet.project.commented import Note
from hnet_train.staging import new_folder

FORMAT_VERSION = 2  # the notes of format 1 list no callers
SPLITS = ("test", "valid", "train")
_MANIFEST = "corpus.json"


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

    @property
    def other_notes(self) -> list[Note]:
        return [note for index, note in enumerate(self.notes) if index != self.own_note]


@dataclass(frozen=True)
class SourceRecord:
    name: str
    split: str
    commit: str
    licence: str
    examples: int
    shard: str


class CorpusWriter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.sources: list[SourceRecord] = []

    def add(
        self,
        name: str,
        split: str,
        types: Iterable[list[Example]],
        commit: str = "",
        licence: str = "unknown",
    ) -> SourceRecord:
        """Streams one line for each type, so that its notes are stored once."""
        shard, count = f"{len(self.sources):04}.jsonl.xz", 0
        with lzma.open(self._folder / shard, "wt", encoding="utf-8", preset=1) as file:
            for examples in types:
                first = examples[0]
                row = {
                    "path": first.path,
                    "owner": first.owner,
                    "notes": list(first.notes),
                    "methods": [(each.code, each.tags, each.own_note) for each in examples],
                }
                file.write(json.dumps(row) + "\n")
                count += len(examples)
        self.sources.append(SourceRecord(name, split, commit, licence, count, shard))
        return self.sources[-1]


@contextmanager
def new_corpus(folder: Path) -> Iterator[CorpusWriter]:
    """Nothing appears in `folder` unless the block ends well."""
    with new_folder(folder, _MANIFEST) as staged:
        writer = CorpusWriter(staged)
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
        path, count = self.folder / source.shard, 0
        try:
            with lzma.open(path, "rt", encoding="utf-8") as shard:
                for row in map(json.loads, shard):
                    notes = tuple(map(Note.from_json, row["notes"]))
                    for code, tags, own in row["methods"]:
                        summary, count = notes[own].summary, count + 1
                        yield Example(row["path"], row["owner"], code, summary, tags, notes, own)
        except (EOFError, lzma.LZMAError, ValueError, LookupError, TypeError) as error:
            raise HierarchyNetError(f"{path} is cut short or damaged: {error}") from error
        if count != source.examples:
            raise HierarchyNetError(
                f"{path} has {count} methods, but {_MANIFEST} gives it {source.examples}"
            )
