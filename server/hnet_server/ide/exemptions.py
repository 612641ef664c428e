"""Decides which reports a declaration is spared. What is not reported is not rewritten in bulk."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Literal

from tree_sitter import Node

from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.declarations import ANNOTATIONS, TYPES, Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import leaves, nodes_around, text_of, unqualified
from hierarchynet.syntax.simple_bodies import accessed_field
from hnet_server.globs import is_excluded
from hnet_server.ide.file_kinds import is_generated, is_test
from hnet_server.ide.reports import MEANINGS, Code
from hnet_server.settings import Settings

FileExemption = Literal["excluded", "generated", "test"]

_ALL = frozenset(MEANINGS)
_OMISSIONS = frozenset[Code]({"missing-javadoc", "omitted-fact"})
# What the names in `@SuppressWarnings` switch off: ours, Eclipse's, javac's and Checkstyle's.
_SUPPRESSED: dict[str, frozenset[Code]] = {
    **{f"hierarchynet:{code}": frozenset({code}) for code in MEANINGS},
    **dict.fromkeys(("hierarchynet", "all", "javadoc", "doclint", "doclint:all"), _ALL),
    **dict.fromkeys(("doclint:missing", "missingjavadoc"), _OMISSIONS),
    **dict.fromkeys(("missingjavadocmethod", "missingjavadoctype", "javadocvariable"), _OMISSIONS),
    **dict.fromkeys(("doclint:reference", "javadocmethod"), frozenset({"stale-tags"})),
}
_MAY_EXEMPT = re.compile(rb"SuppressWarnings|Generated")


def is_exempt(
    document: ProjectDocument, member: Declaration, settings: Settings, code: Code
) -> bool:
    if code in settings.ignore:
        return True
    file = _file(document, settings)
    if file.exemption in ("excluded", "generated") or code in file.annotated(member):
        return True
    return code in _OMISSIONS and (
        file.exemption == "test"
        or (settings.skip_accessors and isinstance(member, Member) and bool(accessed_field(member)))
    )


def file_exemption(document: ProjectDocument, settings: Settings) -> FileExemption | None:
    """A test is only spared the reports of what it lacks."""
    return _file(document, settings).exemption


class _File:
    def __init__(self, document: ProjectDocument, settings: Settings) -> None:
        self._document, self._settings = document, settings
        self._by_node: dict[int, frozenset[Code]] = {}

    @cached_property
    def exemption(self) -> FileExemption | None:
        document, settings = self._document, self._settings
        if is_excluded(document.origin.path, settings.exclude):
            return "excluded"
        if settings.skip_generated and (is_generated(document) or self._has_only_generated_types()):
            return "generated"
        return "test" if settings.skip_tests and is_test(document) else None

    def annotated(self, member: Declaration) -> set[Code]:
        """The codes that annotations on it, or on what is around it, switch off."""
        if not self._may_have_annotations:
            return set()
        around = nodes_around(self._document.tree.root_node, *member.name_node.byte_range)
        return {code for node in around for code in self._switched_off(node)}

    @cached_property
    def _may_have_annotations(self) -> bool:
        return bool(_MAY_EXEMPT.search(self._document.source))

    def _has_only_generated_types(self) -> bool:
        if b"Generated" not in self._document.source:
            return False
        types = [node for node in self._document.tree.root_node.children if node.type in TYPES]
        return bool(types) and all("Generated" in map(_name_of, _annotations(t)) for t in types)

    def _switched_off(self, node: Node) -> frozenset[Code]:
        if node.id not in self._by_node:
            codes = set[Code]()
            for annotation in _annotations(node):
                if _name_of(annotation) == "SuppressWarnings":
                    codes.update(*(_SUPPRESSED.get(each, ()) for each in _warnings(annotation)))
                elif _name_of(annotation) == "Generated" and self._settings.skip_generated:
                    codes |= _ALL
            self._by_node[node.id] = frozenset(codes)
        return self._by_node[node.id]


_file = lru_cache(maxsize=1)(_File)


def _annotations(node: Node) -> list[Node]:
    """A package's and a module's are not in a list of modifiers."""
    first = node.child(0) if node.child_count else None
    if first is None or not (first.type == "modifiers" or first.type in ANNOTATIONS):
        return []
    holder = first if first.type == "modifiers" else node
    return [each for each in holder.children if each.type in ANNOTATIONS]


def _name_of(annotation: Node) -> str:
    return unqualified(text_of(annotation.child_by_field_name("name")))


def _warnings(annotation: Node) -> Iterator[str]:
    """Takes `doclint:missing,reference` apart."""
    for token in leaves(annotation):
        if token.type == "string_fragment":
            tool, colon, names = text_of(token).lower().removeprefix("checkstyle:").rpartition(":")
            yield from (tool + colon + name.strip() for name in names.split(","))
