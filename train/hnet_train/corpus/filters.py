"""Decides what is worth learning from. Each check returns its cause for refusing, or None."""

import re

from tree_sitter import Node

from hierarchynet.syntax.declarations import Declaration

_MAX_FILE_BYTES = 1_000_000
_MAX_METHOD_BYTES = 20_000
_HEAD_BYTES = 4_000


def _patterns(*patterns: bytes) -> list[re.Pattern[bytes]]:
    return list(map(re.compile, patterns))


_UNWANTED_PATH = re.compile(
    r"(^|/)(tests?|src/it|testing|testdata|\w+Tests?|test[A-Z-]\w+|[\w.-]+[.-]tests?"
    r"|generated[\w-]*|gen-[\w-]+|third[_-]?party|repackaged|shaded)/|^vendor/"
    r"|(Tests?|TestCase|[a-z]IT|package-info|module-info)\.java$"
)
# In lower case, and a pattern apiece, as one that starts with plain text is found much faster.
_GENERATED = _patterns(
    rb"auto-?generated",
    rb"do not edit",
    rb"generated (by|from|code|file)",
    rb"@generated",
    rb"automatically generated",
)
_GENERATED_ANNOTATION = re.compile(rb"@(javax\.annotation\.)?Generated")
_COPYLEFT = _patterns(
    rb"general[\s*/]+public[\s*/]+licen[cs]e",
    rb"gpl((?<=\bgpl)|(?<=\b[al]gpl))",
    rb"mozilla public",
    rb"eclipse public",
    rb"common development and[\s*/]+distribution",
    rb"cddl(?<=\bcddl)\b",
    rb"pl-\d(?<=\b[em]pl-\d)",
)
_PACKAGE = re.compile(rb"package(?<![^\r\n]package)\s+[\w.]+")  # at the start of a line
_NOT_PROSE = {
    "text outside ASCII": re.compile(r"[^ -~]"),
    "TODO notes and boilerplate": re.compile(
        r"(?i)\b(?=[tfxndac])"  # the first letters, for speed
        r"(todo|fixme|xxx|tbd|non-javadoc|document me|auto-?generated|copyright)\b"
    ),
    "markup or code": re.compile(
        r"(?=[^a-zA-Z ])([{}@\\|#]|</?\w+/?>|;$|(?<=\w)\(.*\);|://|[-=*/_]{3})"
    ),
}
_ENGLISH_WORD = re.compile(r"[A-Za-z]{2}\S*")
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
    if _holds(preamble, _GENERATED) or _GENERATED_ANNOTATION.search(content):
        return "marked as generated"
    if skip_copyleft and _holds(content[: max(len(preamble), _HEAD_BYTES)], _COPYLEFT):
        return "a copyleft header"
    if excluded and excluded.search(preamble.decode(errors="replace")):
        return "matched by --exclude"
    return None


def _holds(text: bytes, patterns: list[re.Pattern[bytes]]) -> bool:
    lowered = text.lower()
    return any(pattern.search(lowered) for pattern in patterns)


def method_fault(method: Node) -> str | None:
    if method.has_error:
        return "syntax errors"
    return "over 20 kB" if method.end_byte - method.start_byte > _MAX_METHOD_BYTES else None


def declaration_fault(found: Declaration) -> str | None:
    """A type's members do not count."""
    if any(part.has_error for part in (*found.header, *found.body)):
        return "syntax errors"
    if len(found.body) > 1:
        return "several fields under one comment"
    return "over 20 kB" if found.end - found.start > _MAX_METHOD_BYTES else None


def sentence_fault(sentence: str, least_words: int) -> str | None:
    for cause, pattern in _NOT_PROSE.items():
        if pattern.search(sentence):
            return cause
    words = sentence.split()
    if len(words) < least_words:
        return "too few words"
    if len(words) > _MAX_WORDS:
        return f"over {_MAX_WORDS} words"
    if 2 * len(_ENGLISH_WORD.findall(sentence)) <= len(words):
        return "mostly symbols or numbers"
    return None
