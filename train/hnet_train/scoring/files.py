"""Reads files of predictions and of references: plain lines, `id<TAB>text`, or JSON Lines."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hnet_train.corpus.decoding import decoded
from hnet_train.corpus.json_rows import field_text, parsed_line

_REFERENCE_FIELDS = ("reference", "docstring_tokens", "summary", "comment")
_PREDICTION_FIELDS = ("prediction",)
_NUMBERED = re.compile(r"(\d+)(?:\t(.*))?")


@dataclass(frozen=True)
class Sentences:
    origin: str
    texts: list[str]
    ids: list[str] | None = None


def read_references(path: Path) -> Sentences:
    references = _read(path, _REFERENCE_FIELDS, expected=0)
    if not references.texts:
        raise HierarchyNetError(f"{path} has no references")
    return references


def read_predictions(path: Path, references: Sentences) -> list[str]:
    """One for each reference: by id if both have ids, else by line."""
    expected = len(references.texts)
    predictions = _read(path, _PREDICTION_FIELDS, expected)
    if len(predictions.texts) != expected:
        raise HierarchyNetError(
            f"{path} has {len(predictions.texts)} rows, but {references.origin} has {expected}"
        )
    if not predictions.ids or not references.ids or predictions.ids == references.ids:
        return predictions.texts
    for side in (predictions, references):
        repeated, count = Counter(side.ids).most_common(1)[0]
        if count > 1:
            raise HierarchyNetError(f"{side.origin} has the id {repeated} more than once")
    by_id = dict(zip(predictions.ids, predictions.texts, strict=True))
    if missing := next((each for each in references.ids if each not in by_id), None):
        raise HierarchyNetError(f"{references.origin} has the id {missing}, but {path} does not")
    return [by_id[each] for each in references.ids]


def _read(path: Path, fields: tuple[str, ...], expected: int) -> Sentences:
    """A blank line is an empty sentence, unless it trails the `expected` number of rows."""
    lines = _lines(path)
    if path.suffix.lower() in (".json", ".jsonl"):
        rows = ((number, line) for number, line in enumerate(lines, 1) if line)
        return Sentences(str(path), [_field(f"{path}:{n}", line, fields) for n, line in rows])
    while len(lines) > expected and not lines[-1]:
        lines.pop()
    numbered = list(filter(None, map(_NUMBERED.fullmatch, lines)))
    if len(numbered) == len(lines) and any(match[2] for match in numbered):
        return Sentences(str(path), [m[2] or "" for m in numbered], [m[1] for m in numbered])
    if 2 * sum(bool(match[2]) for match in numbered) > len(lines):
        number = next(n for n, line in enumerate(lines, 1) if not _NUMBERED.fullmatch(line))
        raise HierarchyNetError(f"{path}:{number}: no id and tab, which most lines start with")
    return Sentences(str(path), lines)


def _lines(path: Path) -> list[str]:
    text = decoded(path.read_bytes())
    if "\0" in text:
        raise HierarchyNetError(f"{path} is not text: save it as UTF-8")
    # Not splitlines: a form feed or U+2028 inside a sentence would shift every later row.
    ending = "\n" if "\n" in text else "\r"
    return [line.strip() for line in text.removesuffix(ending).split(ending)] if text else []


def _field(place: str, line: str, fields: tuple[str, ...]) -> str:
    row = parsed_line(line, place)
    if isinstance(row, dict) and (key := next((name for name in fields if name in row), None)):
        return field_text(row[key], key, place)
    raise HierarchyNetError(f"{place}: expected an object with text in {' or '.join(fields)}")
