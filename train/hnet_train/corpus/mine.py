"""Mines documented methods from sources in parallel, without duplicates."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from multiprocessing import get_context
from pathlib import Path

from tqdm import tqdm
from tree_sitter import Node

from hierarchynet.errors import HierarchyNetError
from hierarchynet.java.context import notes_in
from hierarchynet.java.javadoc import doc_comment_before, read_doc_comment
from hierarchynet.java.members import TYPES, owner_name
from hierarchynet.java.parsing import parse, text_of
from hnet_train.corpus import filters
from hnet_train.corpus.sources import Source
from hnet_train.corpus.store import SPLITS, Example, SourceRecord, write_manifest, write_shard

_FILES_PER_TASK = 200
_MAX_SENTENCE_REPEATS = 5
_MINED_KINDS = frozenset({"method_declaration", "constructor_declaration"})
_INDENTATION = re.compile(r"\s*\n\s*")


@dataclass(frozen=True)
class MiningRules:
    skip_copyleft: bool = True
    excluded: re.Pattern[str] | None = None  # applies to training sources only


def mine(
    sources: Sequence[Source], folder: Path, rules: MiningRules, workers: int | None = None
) -> list[SourceRecord]:
    """Held-out sources go first, so that their copies elsewhere are the ones dropped."""
    if folder.exists() and any(folder.iterdir()):
        raise HierarchyNetError(f"{folder} is not empty: mine into a new folder")
    sources = sorted(sources, key=lambda source: SPLITS.index(source.split))
    listings = [source.files() for source in sources]
    wanted = [
        [item for item in each.items() if filters.is_wanted_path(item[0])] for each in listings
    ]
    folder.mkdir(parents=True, exist_ok=True)
    unique, records = _Deduplicator(), []
    with (
        ProcessPoolExecutor(workers, get_context("spawn")) as pool,
        tqdm(total=sum(map(len, wanted)), unit="file", disable=None) as progress,
    ):
        pending = [
            pool.map(partial(_mine_files, source, rules), _chunks(files))
            for source, files in zip(sources, wanted, strict=True)
        ]
        for index, (source, results) in enumerate(zip(sources, pending, strict=True)):
            types: list[list[Example]] = []
            for file_count, mined in results:
                kept = (unique.keep(examples, source.split) for examples in mined)
                types += filter(None, kept)
                progress.update(file_count)
            shard = f"{index:04}.jsonl.xz"
            write_shard(folder / shard, types)
            licence, count = source.licence(listings[index]), sum(map(len, types))
            records.append(
                SourceRecord(source.name, source.split, source.commit(), licence, count, shard)
            )
    write_manifest(folder, records)
    return records


def mine_file(path: str, content: bytes) -> Iterator[list[Example]]:
    """Yields the examples of each named type in one file."""
    bodies = [parse(content.decode(errors="replace").encode()).root_node]
    while bodies:
        body = bodies.pop()
        for child in body.named_children:
            if child.type in TYPES:
                bodies += child.children_by_field_name("body")
            elif child.type == "enum_body_declarations":
                bodies.append(child)
        if examples := _examples_in(path, body):
            yield examples


def _examples_in(path: str, body: Node) -> list[Example]:
    documented = list(notes_in(body))
    notes = tuple(note for _, note in documented)
    examples = []
    for index, (node, note) in enumerate(documented):
        if (
            node.type in _MINED_KINDS
            and not node.has_error
            and node.end_byte - node.start_byte <= filters.MAX_METHOD_BYTES
            and filters.is_prose(note.summary, least_words=3)
        ):
            written = read_doc_comment(doc_comment_before(node) or "").tags
            tags = {tag: text for tag, text in written.items() if filters.is_prose(text, 2)}
            code = _INDENTATION.sub("\n", text_of(node))
            examples.append(Example(path, owner_name(node), code, note.summary, tags, notes, index))
    return examples


def _chunks(files: list[tuple[str, str]]) -> list[list[tuple[str, str]]]:
    return [files[i : i + _FILES_PER_TASK] for i in range(0, len(files), _FILES_PER_TASK)]


def _mine_files(
    source: Source, rules: MiningRules, files: list[tuple[str, str]]
) -> tuple[int, list[list[Example]]]:
    excluded = rules.excluded if source.split == "train" else None
    contents = source.read([key for _, key in files])
    return len(files), [
        examples
        for (path, _), content in zip(files, contents, strict=True)
        if filters.is_wanted_file(content, rules.skip_copyleft, excluded)
        for examples in mine_file(path, content)
    ]


class _Deduplicator:
    """Drops a method whose code was seen before, and caps one sentence's repeats in a split."""

    def __init__(self) -> None:
        self._code: set[bytes] = set()
        self._sentences: Counter[tuple[str, str]] = Counter()

    def keep(self, examples: list[Example], split: str) -> list[Example]:
        kept = []
        for example in examples:
            code = blake2b("".join(example.code.split()).encode(), digest_size=12).digest()
            sentence = (split, example.summary.lower())
            if code not in self._code and self._sentences[sentence] < _MAX_SENTENCE_REPEATS:
                self._code.add(code)
                self._sentences[sentence] += 1
                kept.append(example)
        return kept
