"""Decides which files and sentences are worth learning from."""

import re

MAX_FILE_BYTES = 1_000_000
MAX_METHOD_BYTES = 20_000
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
_COPYLEFT = re.compile(
    rb"(?i)General[\s*/]+Public[\s*/]+Licen[cs]e|\b[AL]?GPL|Mozilla Public|Eclipse Public"
    rb"|Common Development and[\s*/]+Distribution|\bCDDL\b|\b[EM]PL-\d"
)
_PACKAGE = re.compile(rb"^package\s+([\w.]+)", re.MULTILINE)
_NOT_PROSE = re.compile(
    r"(?i:\b(todo|fixme|xxx|tbd|non-javadoc|document me|auto-?generated|copyright)\b)"
    r"|[{}@\\|#]|</?\w+/?>|;$|\w\(.*\);|://|[-=*/_]{3}|[^ -~]"
)
_ENGLISH = re.compile(r"[A-Za-z]{2}")


def is_wanted_path(path: str) -> bool:
    return path.endswith(".java") and not _UNWANTED_PATH.search(path)


def is_wanted_file(
    content: bytes, skip_copyleft: bool, excluded: re.Pattern[str] | None = None
) -> bool:
    """`excluded` is tried on the package's name and on the comments above it."""
    package = _PACKAGE.search(content, 0, 5 * _HEAD_BYTES)
    preamble = content[: package.end() if package else _HEAD_BYTES]
    return not (
        len(content) > MAX_FILE_BYTES
        or _GENERATED.search(preamble)
        or b"@Generated" in content
        or b"@javax.annotation.Generated" in content
        or (skip_copyleft and _COPYLEFT.search(preamble + content[:_HEAD_BYTES]))
        or (excluded and excluded.search(preamble.decode(errors="replace")))
    )


def is_prose(sentence: str, least_words: int) -> bool:
    """Turns down notes to self, markup, commented-out code and text outside ASCII."""
    words = sentence.split()
    return (
        least_words <= len(words) <= 40
        and not _NOT_PROSE.search(sentence)
        and 2 * sum(1 for word in words if _ENGLISH.search(word)) > len(words)
    )
