"""Finds the documented types, fields, enum constants and record components of one file."""

from collections.abc import Iterator

from tree_sitter import Node

from hierarchynet.javadoc.reading import DocComment, read_doc_comment
from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.reading import METHODS, TYPE_KINDS, members_of
from hierarchynet.project.type_names import child_of, type_names_in
from hierarchynet.syntax.comments import doc_comment_before
from hierarchynet.syntax.declarations import FIELDS, Declaration, TypeDeclaration
from hierarchynet.syntax.outline import declarations_of
from hierarchynet.syntax.parsing import COMMENTS, text_of
from hnet_train.corpus import filters
from hnet_train.corpus.examples import tags_of, unindented
from hnet_train.corpus.skips import Skips
from hnet_train.corpus.store import Described

_KINDS = {
    **{node: str(kind) for node, kind in TYPE_KINDS.items()},
    **dict.fromkeys(FIELDS, "field"),
    "enum_constant": "enum constant",
}
_LISTED = frozenset({*_KINDS, *METHODS, "constructor_declaration"})
_SUPERTYPES = ("superclass", "super_interfaces", "extends_interfaces")
_MOST_MEMBERS = 64


def described_in(path: str, document: ProjectDocument, skipped: Skips) -> Iterator[Described]:
    """As with methods, local and anonymous classes are left out."""
    waiting = [("", document.tree.root_node.children)]
    for owner, nodes in waiting:
        previous = ""
        for node in nodes:
            if (kind := node.type) in TYPE_KINDS:
                waiting.append((text_of(node.child_by_field_name("name")), members_of(node)))
            if kind in _KINDS:
                is_commented = previous in COMMENTS
                if is_commented and (comment := doc_comment_before(node, document.markdown_rule)):
                    file = _Reader(path, owner, document, skipped)
                    yield from file.described(node, read_doc_comment(comment))
                else:
                    skipped["declarations", "no comment"] += 1
            previous = kind


class _Reader:
    def __init__(self, path: str, owner: str, document: ProjectDocument, skipped: Skips) -> None:
        self._path, self._owner, self._document, self._skipped = path, owner, document, skipped

    def described(self, node: Node, doc: DocComment) -> Iterator[Described]:
        """A record's components are described by its `@param` tags."""
        for found in declarations_of(node):
            tags, is_type = tags_of(doc, self._skipped), isinstance(found, TypeDeclaration)
            if fault := filters.declaration_fault(found) or _summary_fault(doc.summary):
                self._skipped["declarations", fault] += 1
            else:
                facts = (_members(node), _supertypes(node)) if is_type else ((), ())
                kind, code = _KINDS[node.type], self._code(found)
                yield Described(
                    kind, self._path, self._owner, found.name, code, doc.summary, tags, *facts
                )
            for name, each in (
                found.components.items() if isinstance(found, TypeDeclaration) else ()
            ):
                if (text := tags.get(f"@param {name}")) and not filters.declaration_fault(each):
                    code = self._code(each)
                    yield Described(
                        "record component", self._path, found.name, name, code, text, {}
                    )

    def _code(self, found: Declaration) -> str:
        return unindented(self._document.source[found.start : found.end].decode())


def _summary_fault(summary: str) -> str | None:
    if not summary or "{@" in summary:
        return "an inherited or empty summary"
    return filters.sentence_fault(summary, least_words=3)


def _supertypes(node: Node) -> tuple[str, ...]:
    clauses = (part for part in node.children if part.type in _SUPERTYPES)
    lists = (child_of(clause, "type_list") or clause for clause in clauses)
    return tuple(str(name) for each in lists for name in type_names_in(each))


def _members(node: Node) -> tuple[str, ...]:
    listed = [each for each in members_of(node) if each.type in _LISTED]
    return tuple(map(_header, listed[:_MOST_MEMBERS]))


def _header(member: Node) -> str:
    """Leaves out a body, a field's value and a constant's arguments."""
    named = member.child_by_field_name("declarator") or member
    is_value = member.type in FIELDS or member.type == "enum_constant"
    if is_value and (name := named.child_by_field_name("name")):
        end = name.end_byte
    else:
        body = member.child_by_field_name("body")
        end = body.start_byte if body else member.end_byte
    text = (member.text or b"")[: end - member.start_byte].decode(errors="replace")
    return " ".join(text.split()).removesuffix(";")
