"""Mines documented declarations from sources in parallel, without duplicates."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from hierarchynet.processes import in_processes, usable_cores
from hierarchynet.project.document import ProjectDocument
from hnet_train.corpus import filters
from hnet_train.corpus.decoding import decoded
from hnet_train.corpus.described import described_in
from hnet_train.corpus.duplicates import Deduplicator
from hnet_train.corpus.examples import examples_by_type
from hnet_train.corpus.origins import origin_of
from hnet_train.corpus.scratch import scratch_database
from hnet_train.corpus.skips import Skips
from hnet_train.corpus.sources import Source
from hnet_train.corpus.store import SPLITS, Described, Example, SourceRecord, new_corpus

_FILES_PER_TASK = 50
_WAITING_TASKS = 8  # for each worker; their results are held in memory


@dataclass(frozen=True)
class MiningRules:
    skip_copyleft: bool = True
    excluded: re.Pattern[str] | None = None  # applies to training sources only


class _Task(NamedTuple):
    number: int  # of the source
    source: Source
    files: list[tuple[str, str]]


class _Mined(NamedTuple):
    number: int
    file_count: int
    types: list[list[Example]]
    described: list[Described]
    skipped: Skips


def mine(
    sources: Sequence[Source],
    folder: Path,
    rules: MiningRules,
    skipped: Skips,
    workers: int | None = None,
) -> list[SourceRecord]:
    """Held-out sources go first, so that their copies elsewhere are the ones dropped."""
    sources = sorted(sources, key=lambda source: SPLITS.index(source.split))
    surveys = [source.survey() for source in sources]
    for survey in surveys:
        if survey.links:
            skipped["links", "they lead to code that was not named"] += survey.links
    work = partial(_mine_files, rules), _tasks(sources), workers or usable_cores(), _WAITING_TASKS
    with (
        new_corpus(folder) as corpus,
        scratch_database() as database,
        closing(in_processes(*work)) as results,
        tqdm(total=sum(each.java_files for each in surveys), unit="file", disable=None) as progress,
    ):
        unique = Deduplicator(database, skipped)

        def kept(of_source: Iterable[_Mined], split: str) -> Iterator[list[Example]]:
            for mined in of_source:
                skipped.update(+mined.skipped)
                yield from filter(None, (unique.keep(examples, split) for examples in mined.types))
                corpus.add_described(unique.keep_described(mined.described, split))
                progress.update(mined.file_count)

        for number, of_source in groupby(results, lambda mined: mined.number):
            source, survey = sources[number], surveys[number]
            types = kept(of_source, source.split)
            corpus.add(source.name, source.split, types, survey.commit, survey.licence)
    return corpus.sources


def _tasks(sources: Sequence[Source]) -> Iterator[_Task]:
    """Lists one source's files at a time. A source without any has an empty task."""
    for number, source in enumerate(sources):
        java = [(path, key) for path, key in source.files().items() if path.endswith(".java")]
        for start in range(0, len(java) or 1, _FILES_PER_TASK):
            yield _Task(number, source, java[start : start + _FILES_PER_TASK])


def _mine_files(rules: MiningRules, task: _Task) -> _Mined:
    excluded = rules.excluded if task.source.split == "train" else None
    skipped, wanted = Skips(), {}
    for path, key in task.files:
        if fault := filters.path_fault(path):
            skipped["files", fault] += 1
        else:
            wanted[path] = key
    types: list[list[Example]] = []
    described: list[Described] = []
    for path, content in zip(wanted, task.source.read([*wanted.values()]), strict=True):
        source = decoded(content).encode()
        document = ProjectDocument(source, origin=origin_of(task.source, path))
        if fault := filters.file_fault(source, rules.skip_copyleft, excluded) or document.refusal:
            skipped["files", fault] += 1
        else:
            types += examples_by_type(path, document, skipped)
            described += described_in(path, document, skipped)
    return _Mined(task.number, len(task.files), types, described, skipped)
