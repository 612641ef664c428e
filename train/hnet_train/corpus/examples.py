"""Finds the documented methods of one file that are worth learning from."""

from collections.abc import Iterator

from tree_sitter import Node

from hierarchynet.javadoc.reading import DocComment
from hierarchynet.project.commented import commented_in, note_of
from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.inheritance import overrides
from hierarchynet.syntax.declarations import TYPES, owner_name
from hierarchynet.syntax.members import members_of
from hierarchynet.syntax.parsing import text_of
from hnet_train.corpus import filters
from hnet_train.corpus.skips import Skips
from hnet_train.corpus.store import Example

_MINED_KINDS = frozenset({"method_declaration", "constructor_declaration"})


def examples_by_type(
    path: str, document: ProjectDocument, skipped: Skips
) -> Iterator[list[Example]]:
    """Yields the examples of each named type."""
    bodies = [document.tree.root_node]
    while bodies:
        body, methods = bodies.pop(), 0
        for child in body.named_children:
            if (kind := child.type) in _MINED_KINDS:
                methods += 1
            elif kind in TYPES:
                bodies += child.children_by_field_name("body")
            elif kind == "enum_body_declarations":
                bodies.append(child)
        if methods and (examples := _examples_in(path, body, methods, document, skipped)):
            yield examples


def _examples_in(
    path: str, body: Node, methods: int, document: ProjectDocument, skipped: Skips
) -> list[Example]:
    documented = [each for each in commented_in(body, document.markdown_rule) if each.doc]
    noted = [each for each in documented if each.summary]
    notes, owner = tuple(map(note_of, noted)), owner_name(body)
    with_comment, with_note = (
        sum(each.node.type in _MINED_KINDS for each in some) for some in (documented, noted)
    )
    skipped["methods", "no comment"] += methods - with_comment
    skipped["methods", "an inherited or empty summary"] += with_comment - with_note
    examples = []
    for index, (each, note) in enumerate(zip(noted, notes, strict=True)):
        if not each.doc or each.node.type not in _MINED_KINDS:
            continue
        if fault := filters.method_fault(each.node):
            skipped["methods", fault] += 1
        elif fault := filters.sentence_fault(note.summary, least_words=3):
            skipped["sentences", fault] += 1
        else:
            code, tags = unindented(text_of(each.node)), tags_of(each.doc, skipped)
            is_heir = any(overrides(document, member) for member in members_of(each.node))
            examples.append(Example(path, owner, code, note.summary, tags, notes, index, is_heir))
    return examples


def unindented(code: str) -> str:
    return "\n".join(filter(None, map(str.strip, code.split("\n"))))


def tags_of(doc: DocComment, skipped: Skips) -> dict[str, str]:
    tags = {}
    for tag, text in doc.tags.items():
        if fault := filters.sentence_fault(text, least_words=2):
            skipped["tag lines", fault] += 1
        else:
            tags[tag] = text
    return tags
