"""Finds the comments that tell a tool how to treat the lines right below them."""

import re

from tree_sitter import Node

from hierarchynet.syntax.comments import trails_code
from hierarchynet.syntax.parsing import COMMENTS, siblings_before, text_of

_TOOLS = """checkstyle cs formatter spotless fmt format google-java-format prettier clang-format
    sonar pmd cpd spotbugs findbugs codeql lgtm semgrep coverity snyk deepcode codacy jacoco clover
    lint cspell spell-checker codespell editorconfig-checker""".split()
_DIRECTIVE = re.compile(
    rf"""(?x) \b(?:NOSONAR|NOPMD|NOLINT\w*+|NOCS|NOCHECKSTYLE|CSOFF|CSIGNORE|SUPPRESS)\b
    | \bCHECKSTYLE\b | ^/[/*]@\ | ^/[/*]\s*+\$[A-Z][\w-]++\$
    | (?i: ^/[/*]\s*+@?(?:
        noinspection | nosemgrep | nosem | nosec | nosonar | nopmd | skipcq | suppresswarnings
        | suppress\ checkstyle
        | (?:{"|".join(_TOOLS)})(?:[:\[]|[-.\ _]\ ?(?:off|ignore|disable|suppress|skip)\b|\ \[)
        | [\w-]*?(?:disable|ignore|suppress)[-_:\ ]next[-_\ ]?(?:\d++\ )?line
    )(?:\b|(?<=\W)) )"""
)
_REGION_END = re.compile(
    r"(?i)/[/*]\s*+@?(?:[\w-]+\s?[-:.]\s?(?:on|enable)\b|checkstyle on\b|cson\b|nolintend)"
)
_COUNTS_LINES = re.compile(r"(?i)\d\s*+lines\b")


def is_directive(comment: str) -> bool:
    """Whether a comment, with its delimiter, speaks to a tool."""
    return bool(_DIRECTIVE.search(comment) or _REGION_END.match(comment))


def first_directive(declaration: Node) -> Node | None:
    """The topmost one among the comments that lead up to the declaration.

    The search ends at what javac could take for a doc comment, since the last of those counts.
    """
    found: list[Node] = []
    below, has_gap = declaration, False
    for node in siblings_before(declaration):
        if node.type not in COMMENTS:
            break
        text = text_of(node)
        if text.startswith(("///", "/**")) or _REGION_END.match(text):
            break
        has_gap |= node.end_point.row + 1 < below.start_point.row
        if _DIRECTIVE.search(text) and (not has_gap or _COUNTS_LINES.search(text)):
            found.append(node)
        below = node
    return next((node for node in reversed(found) if not trails_code(node)), None)
