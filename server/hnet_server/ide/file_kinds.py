"""Recognizes generated files and tests."""

import re
from itertools import takewhile
from pathlib import Path

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.git import repository_of
from hierarchynet.project.reading import read_package
from hierarchynet.syntax.declarations import TYPES
from hierarchynet.syntax.parsing import COMMENTS, children_from, text_of

# Of the file, and not of something in it, as in "do not edit the order".
_HANDS_OFF = re.compile(
    r"(?i)\b(?:do not|don't|never) (?:edit|modify)\b"
    r"(?! (?:the|these|those|their|its|any) (?!file|code|source|generated|contents))"
)
_BY_MACHINE = r"(?:auto(?:matically)?|machine|mechanically)[- ]?"
_SAYS_GENERATED = re.compile(
    rf"(?im)(?:^[\s/*#-]*+(?:code )?|\bthis (?:\w+ ){{1,3}}(?:is|was|has been) )"
    rf"(?:{_BY_MACHINE}generated\b|generated:? (?:by|from|automatically)\b)"
    r"(?! by the Gradle 'init')"  # which only starts a file for people to write
)
_MARKED_GENERATED = re.compile(r"(?m)^[\s/*]*+@generated\b")
_TEST_SET = re.compile(r"tests?|it|test[A-Z]\w*|\w+Tests?|[\w-]+-tests?")
_SOURCE_SET = re.compile(r".*(/src/([^/]+))/java\d*/")
_TEST_MARKS = frozenset(
    "@Test @ParameterizedTest @RepeatedTest @TestFactory @TestTemplate @Theory".split()
)


def is_generated(document: ProjectDocument) -> bool:
    """Whether a comment at its top says so. A type's own comment may speak of other things."""
    nodes = children_from(document.tree.root_node, 0)
    comments = list(takewhile(lambda node: node.type in COMMENTS, nodes))
    texts = list(map(text_of, comments))
    whole = "\n".join(texts)
    if "generat" not in whole.lower():
        return False
    if _HANDS_OFF.search(whole) or _MARKED_GENERATED.search(whole):
        return True
    below = comments[-1].next_sibling
    is_of_type = below is not None and below.type in TYPES and texts[-1].startswith(("/**", "///"))
    return any(map(_SAYS_GENERATED.search, texts[:-1] if is_of_type else texts))


def is_test(document: ProjectDocument) -> bool:
    """By its source set or its test methods. A folder's name alone proves nothing."""
    if path := document.origin.path:
        package = read_package(document.tree.root_node)
        if is_in_test_sources(path.parent, package):
            return True
    if b"junit" not in document.source and b"testng" not in document.source:
        return False
    return any(
        not _TEST_MARKS.isdisjoint(each.modifiers)
        or any(text_of(part).endswith((" TestCase", ".TestCase")) for part in each.header)
        for each in document.declarations
    )


def is_in_test_sources(folder: Path, package: str = "") -> bool:
    """Such as `src/test/java`, or `src/test` with the package's folders right below it."""
    folder = folder.resolve()
    spelled = f"{folder.as_posix()}/"
    if found := _SOURCE_SET.match(spelled):
        root = Path(spelled[: found.end(1)])
    else:
        root = Path(spelled.removesuffix(f"{package.replace('.', '/')}/"))
    if root.parent.name != "src" or not _TEST_SET.fullmatch(root.name):
        return False
    top = repository_of(folder)
    return top is None or not top.is_relative_to(root)
