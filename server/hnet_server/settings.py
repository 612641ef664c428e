"""The settings that the server and the command share, and the check of what users write."""

import json
import re
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple, get_args

from hierarchynet.javadoc.triple_slashes import FIRST_MARKDOWN_JAVA
from hierarchynet.setting_values import Rule, fault, nearest_key, of_type, one_of, whole_number_in
from hnet_server.globs import is_glob
from hnet_server.ide.reports import MEANINGS

LINE_WIDTHS = range(40, 1001)
RANGES = {"line_width": LINE_WIDTHS, "java_version": range(100)}
MODEL_FIELDS = ("model", "backend", "device")
ADDED_UP = ("exclude", "ignore")  # the lists of all sources count together

# One line of Javadoc that cannot end the comment, and is none of the tags that follow the code.
_FIXED_TAG = re.compile(r"(?!@(?:param|return|throws|exception)\b|.*(?:\*/|\\u))@[a-zA-Z].*")
_ITEMS = {
    "exclude": Rule("globs", is_glob),
    "ignore": Rule(f"codes among {', '.join(MEANINGS)}", MEANINGS.__contains__),
    "fixed_tags": Rule(
        'one-line tags such as "@since 2.1"',
        lambda text: text.isprintable() and bool(_FIXED_TAG.fullmatch(text)),
    ),
}


@dataclass(frozen=True)
class Settings:
    model: str = ""
    backend: Literal["onnx", "torch"] = "onnx"
    device: Literal["auto", "cpu", "cuda"] = "auto"
    visibility: Literal["public", "protected", "package", "private"] = "protected"
    comment_style: Literal["auto", "javadoc", "google", "markdown"] = "auto"
    java_version: int = 0  # 0 leaves it to the build files
    line_width: int = 100
    fixed_tags: tuple[str, ...] = ()
    hover: bool = True
    report_stale_tags: bool = True
    report_stale_prose: bool = True
    report_omitted_facts: bool = False
    report_missing_javadoc: bool = False
    exclude: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    skip_accessors: bool = False
    skip_generated: bool = True
    skip_tests: bool = True

    @property
    def reads_prose(self) -> bool:
        return self.report_stale_prose or self.report_omitted_facts

    @property
    def java_of_comments(self) -> int:
        """The version by which comments are read. Who asks for Markdown also means it."""
        return FIRST_MARKDOWN_JAVA if self.comment_style == "markdown" else self.java_version


class Layer(NamedTuple):
    """The good values of one source by field name, and a message for each bad one."""

    source: str
    values: dict[str, Any]
    problems: list[str]


TYPES: dict[str, Any] = {field.name: field.type for field in fields(Settings)}
FIELDS_BY_KEY = {re.sub("_(.)", lambda match: match[1].upper(), name): name for name in TYPES}


def read_layer(source: str, written: object) -> Layer:
    """Checks a table with camelCase keys. A null leaves its setting unset."""
    layer = Layer(source, {}, [])
    if not isinstance(written, dict):
        if written:  # Lua sends an empty table as an empty list
            layer.problems.append(f"{source}: ignored, as {_shown(written)} is not a table")
        return layer
    for key, value in written.items():
        if (name := FIELDS_BY_KEY.get(key)) is None:
            hint = f"; did you mean {meant}?" if (meant := nearest_key(key, FIELDS_BY_KEY)) else ""
            layer.problems.append(f"{source}: there is no setting {_shown(key)}{hint}")
        elif value is None:
            continue
        elif expected := expectation(name, value):
            layer.problems.append(f"{source}: ignored {key} = {_shown(value)}: {expected}")
        else:
            layer.values[name] = tuple(value) if name in _ITEMS else value
    return layer


def expectation(name: str, value: object) -> str:
    """Says what the field takes if `value` is not that; empty if it is. Nothing is coerced."""
    found = fault(value, _rule_of(name))
    return found and f"it {found}"


def _rule_of(name: str) -> Rule:
    kind = TYPES[name]
    if item := _ITEMS.get(name):
        return Rule(
            f"a list of {item.wanted}",
            lambda v: isinstance(v, list) and all(isinstance(e, str) and item.holds(e) for e in v),
        )
    if kind is int:
        return whole_number_in(RANGES[name])
    if kind is str:
        return Rule("a folder or a model's name", lambda v: isinstance(v, str) and "\0" not in v)
    return of_type(bool) if kind is bool else one_of(get_args(kind))


def _shown(value: object) -> str:
    text = json.dumps(value, default=str)
    return text if len(text) <= 60 else f"{text[:60]}..."
