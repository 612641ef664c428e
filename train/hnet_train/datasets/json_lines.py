"""Reads the layouts with a JSON object for each row: one on each line, or all in one array."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hierarchynet.errors import HierarchyNetError
from hnet_train.corpus.json_rows import field_text, parsed_line
from hnet_train.datasets.files import Row, lines_of
from hnet_train.datasets.json_values import array_rows, first_character


def read_json_lines(path: Path, code_key: str, summary_key: str) -> Iterator[Row]:
    for place, row in array_rows(path) if first_character(path) == "[" else _on_lines(path):
        if not isinstance(row, dict):
            raise HierarchyNetError(f"{place}: expected a JSON object")
        if str(language := row.get("language") or "java").lower() != "java":
            raise HierarchyNetError(f"{place}: the language is {language!r}, not Java")
        code, summary = _text(row, code_key, place), _text(row, summary_key, place)
        repository, file, name, owner = (
            _text(row, key, place) if key in row else ""
            for key in ("repo", "path", "func_name", "owner")
        )
        owner = owner or name.rpartition(".")[0].rpartition(".")[2]
        yield Row(place, code, summary, "/".join(filter(None, (repository, file))), owner)


def _on_lines(path: Path) -> Iterator[tuple[str, object]]:
    return ((place, parsed_line(line, place)) for place, line in lines_of(path) if line.strip())


def _text(row: dict[str, Any], key: str, place: str) -> str:
    """Null is empty."""
    if key not in row:
        raise HierarchyNetError(f"{place}: no {key!r} among the keys {list(row)}")
    return "" if row[key] is None else field_text(row[key], key, place)
