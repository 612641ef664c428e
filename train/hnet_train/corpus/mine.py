"""Mines documented methods from sources in parallel, without duplicates."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

from tqdm import tqdm
from tree_sitter import Node

from hierarchynet.java.context import notes_in
from hierarchynet.java.javadoc import doc_comment_before, read_doc_comment
from hierarchynet.java.members import TYPES, owner_name
from hierarchynet.java.parsing import parse, text_of
from hnet_train.corpus import filters
from hnet_train.corpus.decoding import as_utf8
from hnet_train.corpus.duplicates import Deduplicator
from hnet_train.corpus.skips import Skips
from hnet_train.corpus.sources import Source
from hnet_train.corpus.store import SPLITS, Example, SourceRecord, new_corpus

_FILES_PER_TASK = 200
_WAITING_TASKS = 2  # for each worker; their results are held in memory
_MINED_KINDS = frozenset({"method_declaration", "constructor_declaration"})
_INDENTATION = re.compile(r"\s*\n\s*")

_Mined = tuple[int, list[list[Example]], Skips]  # a number of files, and what they gave


@dataclass(frozen=True)
class MiningRules:
    skip_copyleft: bool = True
    excluded: re.Pattern[str] | None = None  # applies to training sources only


def mine(
    sources: Sequence[Source],
    folder: Path,
    rules: MiningRules,
    workers: int | None = None,
    skipped: Skips | None = None,
) -> list[SourceRecord]:
    """Held-out sources go first, so that their copies elsewhere are the ones dropped."""
    sources = sorted(sources, key=lambda source: SPLITS.index(source.split))
    counts = Skips() if skipped is None else skipped
    total = sum(path.endswith(".java") for source in sources for path in source.files())
    waiting = _WAITING_TASKS * (workers or os.cpu_count() or 1)
    with (
        new_corpus(folder) as corpus,
        closing(Deduplicator(counts)) as unique,
        ProcessPoolExecutor(workers, get_context("spawn")) as pool,
        tqdm(total=total, unit="file", disable=None) as progress,
    ):

        def kept(results: Iterable[_Mined], split: str) -> Iterator[list[Example]]:
            for file_count, types, left_out in results:
                counts.update(left_out)
                yield from filter(None, (unique.keep(examples, split) for examples in types))
                progress.update(file_count)

        for source in sources:
            files = source.files()
            types = kept(_mine_source(source, files, rules, pool, waiting), source.split)
            corpus.add(source.name, source.split, types, source.commit(), source.licence(files))
    return corpus.sources


def mine_file(path: str, content: bytes, skipped: Skips | None = None) -> Iterator[list[Example]]:
    """Yields the examples of each named type in one file."""
    counts = Skips() if skipped is None else skipped
    bodies = [parse(as_utf8(content)).root_node]
    while bodies:
        body = bodies.pop()
        for child in body.named_children:
            if child.type in TYPES:
                bodies += child.children_by_field_name("body")
            elif child.type == "enum_body_declarations":
                bodies.append(child)
        if examples := _examples_in(path, body, counts):
            yield examples


def _examples_in(path: str, body: Node, skipped: Skips) -> list[Example]:
    documented = dict(notes_in(body))
    notes = tuple(documented.values())
    for node in body.named_children:
        if node.type in _MINED_KINDS and node not in documented:
            cause = "an inherited or empty summary" if doc_comment_before(node) else "no comment"
            skipped["methods", cause] += 1
    examples = []
    for index, (node, note) in enumerate(documented.items()):
        if node.type not in _MINED_KINDS:
            continue
        if fault := filters.method_fault(node):
            skipped["methods", fault] += 1
        elif fault := filters.sentence_fault(note.summary, least_words=3):
            skipped["sentences", fault] += 1
        else:
            code, tags = _INDENTATION.sub("\n", text_of(node)), _tags_of(node, skipped)
            examples.append(Example(path, owner_name(node), code, note.summary, tags, notes, index))
    return examples


def _tags_of(method: Node, skipped: Skips) -> dict[str, str]:
    tags = {}
    for tag, text in read_doc_comment(doc_comment_before(method) or "").tags.items():
        if fault := filters.sentence_fault(text, least_words=2):
            skipped["tag lines", fault] += 1
        else:
            tags[tag] = text
    return tags


def _mine_source(
    source: Source, files: dict[str, str], rules: MiningRules, pool: Executor, waiting: int
) -> Iterator[_Mined]:
    java = [(path, key) for path, key in files.items() if path.endswith(".java")]
    tasks: deque[Future[_Mined]] = deque()
    for start in range(0, len(java), _FILES_PER_TASK):
        tasks.append(pool.submit(_mine_files, source, rules, java[start : start + _FILES_PER_TASK]))
        if len(tasks) > waiting:
            yield tasks.popleft().result()
    yield from (task.result() for task in tasks)


def _mine_files(source: Source, rules: MiningRules, files: list[tuple[str, str]]) -> _Mined:
    excluded = rules.excluded if source.split == "train" else None
    skipped, wanted = Skips(), {}
    for path, key in files:
        if fault := filters.path_fault(path):
            skipped["files", fault] += 1
        else:
            wanted[path] = key
    types: list[list[Example]] = []
    for path, content in zip(wanted, map(as_utf8, source.read([*wanted.values()])), strict=True):
        if fault := filters.file_fault(content, rules.skip_copyleft, excluded):
            skipped["files", fault] += 1
        else:
            types += mine_file(path, content, skipped)
    return len(files), types, skipped
