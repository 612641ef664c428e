"""Decides what is worth learning from. Each check returns its cause for refusing, or None."""

import re

from tree_sitter import Node

_MAX_FILE_BYTES = 1_000_000
_MAX_METHOD_BYTES = 20_000
_HEAD_BYTES = 4_000

_UNWANTED_PATH = re.compile(
    r"(^|/)(tests?|src/it|testing|testdata|\w+Tests?|test[A-Z-]\w+|[\w.-]+[.-]tests?"
    r"|generated[\w-]*|gen-[\w-]+|third[_-]?party|repackaged|shaded)/|^vendor/"
    r"|(Tests?|TestCase|[a-z]IT|package-info|module-info)\.java$"
)
_GENERATED = re.compile(
    rb"(?i)auto-?generated|do not edit|generated (by|from|code|file)|@generated"
    rb"|automatically generated"
)
_GENERATED_ANNOTATION = re.compile(rb"@(javax\.annotation\.)?Generated")
_COPYLEFT = re.compile(
    rb"(?i)General[\s*/]+Public[\s*/]+Licen[cs]e|\b[AL]?GPL|Mozilla Public|Eclipse Public"
    rb"|Common Development and[\s*/]+Distribution|\bCDDL\b|\b[EM]PL-\d"
)
_PACKAGE = re.compile(rb"(?:^|\r)package\s+([\w.]+)", re.MULTILINE)
_NOT_PROSE = {
    "text outside ASCII": re.compile(r"[^ -~]"),
    "TODO notes and boilerplate": re.compile(
        r"(?i)\b(todo|fixme|xxx|tbd|non-javadoc|document me|auto-?generated|copyright)\b"
    ),
    "markup or code": re.compile(r"[{}@\\|#]|</?\w+/?>|;$|\w\(.*\);|://|[-=*/_]{3}"),
}
_ENGLISH = re.compile(r"[A-Za-z]{2}")
_MAX_WORDS = 40


def path_fault(path: str) -> str | None:
    return "tests, generated or vendored, by path" if _UNWANTED_PATH.search(path) else None


def file_fault(content: bytes, skip_copyleft: bool, excluded: re.Pattern[str] | None) -> str | None:
    """`excluded` is tried on the package's name and on the comments above it."""
    package = _PACKAGE.search(content, 0, 5 * _HEAD_BYTES)
    preamble = content[: package.end() if package else _HEAD_BYTES]
    if not content:
        return "empty, or missing from a partial clone"
    if len(content) > _MAX_FILE_BYTES:
        return "over 1 MB"
    if _GENERATED.search(preamble) or _GENERATED_ANNOTATION.search(content):
        return "marked as generated"
    if skip_copyleft and _COPYLEFT.search(preamble + content[:_HEAD_BYTES]):
        return "a copyleft header"
    if excluded and excluded.search(preamble.decode(errors="replace")):
        return "matched by --exclude"
    return None


def method_fault(method: Node) -> str | None:
    if method.has_error:
        return "syntax errors"
    return "over 20 kB" if method.end_byte - method.start_byte > _MAX_METHOD_BYTES else None


def sentence_fault(sentence: str, least_words: int) -> str | None:
    for cause, pattern in _NOT_PROSE.items():
        if pattern.search(sentence):
            return cause
    words = sentence.split()
    if len(words) < least_words:
        return "too few words"
    if len(words) > _MAX_WORDS:
        return f"over {_MAX_WORDS} words"
    if 2 * sum(1 for word in words if _ENGLISH.search(word)) <= len(words):
        return "mostly symbols or numbers"
    return None
