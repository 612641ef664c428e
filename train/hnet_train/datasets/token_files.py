"""Reads the layouts with tokenized code in one file and its summaries in another."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hnet_train.datasets.files import Row, keyed_lines, lines_of, plain_name, sibling
from hnet_train.datasets.tokenized import as_java

CODE, SOURCE, _SUMMARIES = ".token.code", ".source", ".token.nl"


def read_with_ids(path: Path) -> Iterator[Row]:
    """TL-CodeSum's: the same ids, in the same order."""
    other = _summaries_beside(path)
    for code, summary in zip_longest(keyed_lines(path), keyed_lines(other)):
        if not (code and summary):
            raise _ended(other if code else path, (code or summary)[0])
        (place, key, tokens), (other_place, other_key, text) = code, summary
        if key != other_key:
            raise HierarchyNetError(f"{place}: the id is {key}, but {other_key} at {other_place}")
        yield Row(place, as_java(tokens), text, key)


def read_aligned(path: Path) -> Iterator[Row]:
    """DeepCom's: a row is the same line of both files."""
    other = _summaries_beside(path)
    for code, summary in zip_longest(lines_of(path), lines_of(other)):
        if any(line and line[1].strip() for line in (code, summary)):
            if not (code and summary):
                raise _ended(other if code else path, (code or summary)[0])
            place, tokens = code
            if tokens.partition("\t")[0].isdecimal():
                raise HierarchyNetError(f"{place}: a row with an id is in the tl-codesum format")
            has_split_names = plain_name(path).endswith(CODE) and tokens.islower()
            yield Row(place, as_java(tokens, has_split_names), summary[1])


def _summaries_beside(path: Path) -> Path:
    return sibling(path, plain_name(path).removesuffix(CODE).removesuffix(SOURCE) + _SUMMARIES)


def _ended(path: Path, place: str) -> HierarchyNetError:
    return HierarchyNetError(f"{place}: {path} ends before this row")
