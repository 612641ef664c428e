"""Tells Markdown doc comments from the notes, headings and old code that `///` also starts."""

import re
from enum import IntEnum

FIRST_MARKDOWN_JAVA = 23

_BLOCK_TAG = r"///[ \t]*+@(?:param|returns?|throws|exception|see|since|deprecated|author)\b"
_TAG = re.compile(_BLOCK_TAG + r"|\{@(?:inheritDoc|return|link|linkplain|code|summary)\b")
_TAG_LINE = re.compile(_BLOCK_TAG.encode())
# It starts like a sentence, and ends like one or goes on in Markdown.
_SENTENCE = re.compile(
    r"(?s)(?![a-z])[\w`\[*#\"'(<].*?(?:[.!?:][*_`)\"]*+(?:\s|\Z)|。|`|\n[\n>|*-])"
)
_QUOTED = re.compile(r"`[^`]*+`|\{@[^{}]*+\}")
_NOTE = re.compile(
    r"""(?x) @?(?:TODO|FIXME|XXX|HACK|TBD|todo|fixme|xxx|hack)\b
    | (?i:todo|fixme|hack)\b(?:\s*+[:(-]|[^.]*+$) | NOTE\b | NOSONAR | NOPMD | CLOVER: | CHECKSTYLE
    | [-=*#~_+/]{3}(?!\ ?\w+[^-=*#~_+/]*$) | [-=~]{2}"""
)
_CODE = re.compile(
    r"""(?x) @[A-Z] | /[*/] | [{}]
    | (?:if|for|while|switch|catch|try|synchronized)\ ?[({]
    | (?![A-Z][a-z]++(?:\ [a-z]++,?){2}).*[;{}]\s*+(?://.*)?$
    | (?:[\w.<>\[\]]++\ ){0,5}[\w.\[\]]++(?:\(|\ ?[-+|&]?=).*[(),=+|&]$"""
)
_PROSE = re.compile(r"[A-Z][a-z]++ [a-z]")


class MarkdownRule(IntEnum):
    """Which runs of `///` lines in a file are doc comments. Each rule includes those before it."""

    TAGGED = 0
    SENTENCES = 1
    ALL_BUT_NOTES = 2

    def accepts(self, comment: str) -> bool:
        if has_tags(comment):
            return True
        if self is MarkdownRule.TAGGED or is_note(comment):
            return False
        return self is MarkdownRule.ALL_BUT_NOTES or bool(_SENTENCE.match(_text(comment)))


def markdown_rule(source: bytes, java_version: int = 0) -> MarkdownRule:
    """The version is 0 if unknown. A file with tags in `///` lines gets the next rule up."""
    if java_version >= FIRST_MARKDOWN_JAVA:
        return MarkdownRule.ALL_BUT_NOTES
    rule = MarkdownRule.TAGGED if java_version else MarkdownRule.SENTENCES
    return MarkdownRule(rule + 1) if _TAG_LINE.search(source) else rule


def has_tags(comment: str) -> bool:
    """An inline tag does not count in a note, which may well link to what it is about."""
    found = re.search(_BLOCK_TAG, comment) if is_note(comment) else _TAG.search(comment)
    return bool(found)


def is_note(comment: str) -> bool:
    """Whether it starts as a reminder, a directive, a rule of dashes or a line of code does."""
    line = _QUOTED.sub("x", _text(comment).partition("\n")[0][:300])
    is_prose = bool(_PROSE.match(line)) and not line.endswith((";", "{"))
    return bool(_NOTE.match(line) or (_CODE.match(line) and not is_prose))


def _text(comment: str) -> str:
    lines = (line.strip().removeprefix("///").strip() for line in comment.split("\n"))
    return "\n".join(lines).strip()
