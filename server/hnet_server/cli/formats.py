"""The forms of `--format`. Each prints lines as reports come, or one document at the end."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from hierarchynet import __version__
from hierarchynet.project.git import repository_of
from hnet_server.cli.results import Coverage, Report, Results, Span
from hnet_server.ide.reports import MEANINGS

_SARIF_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_SARIF_TEXT = str.maketrans({"{": "{{", "}": "}}", "[": r"\[", "]": r"\]"})  # or they are markup
_GITHUB_TEXT = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_TEXT | str.maketrans({":": "%3A", ",": "%2C"})


class Format(NamedTuple):
    line: Callable[[Report], str] | None
    ending: Callable[[Results], Iterable[str]]


def _text_line(report: Report) -> str:
    return f"{report.path}:{report.span.line}: {_with_related(report)} [{report.code}]"


def _with_related(report: Report) -> str:
    return report.message + "".join(f" (line {s.line}: {text})" for s, text in report.related)


def _coverage_table(results: Results) -> Iterator[str]:
    if results.coverage is None:
        return
    rows = [(package or "(default)", each) for package, each in sorted(results.coverage.items())]
    rows.append(("Total", reduce(Coverage.plus, results.coverage.values(), Coverage())))
    width = max(len("Package"), *(len(name) for name, _ in rows))
    yield f"{'Package':{width}}  Documented  Declarations  Coverage"
    for name, (documented, total) in rows:
        share = f"{1000 * documented // total / 10}%" if total else "-"  # never rounded up to 100
        yield f"{name:{width}}  {documented:10}  {total:12}  {share:>8}"


def _github_line(report: Report) -> str:
    span = report.span
    place = {"line": span.line, "endLine": span.end_line}
    if span.line == span.end_line:  # GitHub takes columns only then
        place |= {"col": span.column, "endColumn": span.end_column}
    level = "notice" if report.severity == "hint" else "warning"
    return _github_command(level, report.path, _with_related(report), **place, title=report.code)


def _github_ending(results: Results) -> Iterator[str]:
    yield from (_github_command("error", path, cause) for path, cause in results.failures)
    yield from _coverage_table(results)


def _github_command(level: str, path: Path, message: str, **properties: object) -> str:
    named = {"file": _from_top(path).as_posix(), **properties}
    listed = ",".join(f"{k}={str(v).translate(_GITHUB_PROPERTY)}" for k, v in named.items())
    return f"::{level} {listed}::{message.translate(_GITHUB_TEXT)}"


def _json(results: Results) -> list[str]:
    def place(span: Span) -> dict[str, int]:
        return dict(zip(("line", "column", "endLine", "endColumn"), span, strict=True))

    problems = [
        {
            "path": report.path.as_posix(),
            **place(report.span),
            "code": report.code,
            "severity": report.severity,
            "message": report.message,
            "related": [{**place(span), "message": text} for span, text in report.related],
        }
        for report in results.reports
    ]
    failures = [{"path": path.as_posix(), "message": cause} for path, cause in results.failures]
    found = {"files": results.files, "problems": problems, "failures": failures}
    return json.dumps(found | _coverage_property(results), indent=2).split("\n")


def _coverage_property(results: Results) -> dict[str, Any]:
    if results.coverage is None:
        return {}
    return {"coverage": {name: each._asdict() for name, each in sorted(results.coverage.items())}}


def _sarif(results: Results) -> list[str]:
    rules = [{"id": code, "shortDescription": {"text": text}} for code, text in MEANINGS.items()]
    notifications = [
        {"level": "error", "message": _sarif_message(cause), "locations": [_sarif_location(path)]}
        for path, cause in results.failures
    ]
    run = {
        "tool": {"driver": {"name": "HierarchyNet", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}
        ],
        "columnKind": "unicodeCodePoints",
        "results": list(map(_sarif_result, results.reports)),
        "properties": _coverage_property(results),
    }
    log = {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2).split("\n")


def _sarif_result(report: Report) -> dict[str, Any]:
    related = [
        {"id": number, **_sarif_location(report.path, span), "message": _sarif_message(text)}
        for number, (span, text) in enumerate(report.related, 1)
    ]
    return {
        "ruleId": report.code,
        "level": "warning" if report.severity == "warning" else "note",
        "message": _sarif_message(report.message),
        "locations": [_sarif_location(report.path, report.span)],
        "relatedLocations": related,
    }


def _sarif_message(text: str) -> dict[str, str]:
    return {"text": text.translate(_SARIF_TEXT)}


def _sarif_location(path: Path, span: Span | None = None) -> dict[str, Any]:
    path = _from_top(path)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    location: dict[str, Any] = {"artifactLocation": {"uri": uri}}
    if span:
        keys = ("startLine", "startColumn", "endLine", "endColumn")
        location["region"] = dict(zip(keys, span, strict=True))
    return {"physicalLocation": location}


def _from_top(path: Path) -> Path:
    """Code hosts name a file from the top of its repository, wherever the command ran."""
    return _relative_to_top(path.absolute(), Path.cwd())


@lru_cache(maxsize=1)
def _relative_to_top(path: Path, here: Path) -> Path:
    path = Path(os.path.realpath(path))
    top = repository_of(path.parent) or here
    return path.relative_to(top) if path.is_relative_to(top) else path


FORMATS = {
    "text": Format(_text_line, _coverage_table),
    "json": Format(None, _json),
    "sarif": Format(None, _sarif),
    "github": Format(_github_line, _github_ending),
}
