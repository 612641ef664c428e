"""Finds the documented methods of one file that are worth learning from."""

from collections.abc import Iterator

from tree_sitter import Node

from hierarchynet.javadoc.reading import DocComment
from hierarchynet.javadoc.triple_slashes import MarkdownRule, markdown_rule
from hierarchynet.project.commented import commented_in, note_of
from hierarchynet.syntax.declarations import TYPES, owner_name
from hierarchynet.syntax.limits import OverLimitError
from hierarchynet.syntax.parsing import parse, text_of
from hnet_train.corpus import filters
from hnet_train.corpus.skips import Skips
from hnet_train.corpus.store import Example

_MINED_KINDS = frozenset({"method_declaration", "constructor_declaration"})


def examples_by_type(path: str, source: bytes, skipped: Skips) -> Iterator[list[Example]]:
    """Yields the examples of each named type. `source` is UTF-8."""
    try:
        bodies = [parse(source).root_node]
    except OverLimitError as error:
        skipped["files", str(error)] += 1
        return
    rule = markdown_rule(source)
    while bodies:
        body, methods = bodies.pop(), 0
        for child in body.named_children:
            if (kind := child.type) in _MINED_KINDS:
                methods += 1
            elif kind in TYPES:
                bodies += child.children_by_field_name("body")
            elif kind == "enum_body_declarations":
                bodies.append(child)
        if methods and (examples := _examples_in(path, body, methods, rule, skipped)):
            yield examples


def _examples_in(
    path: str, body: Node, methods: int, rule: MarkdownRule, skipped: Skips
) -> list[Example]:
    documented = [each for each in commented_in(body, rule) if each.doc]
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
            code, tags = _unindented(text_of(each.node)), _tags_of(each.doc, skipped)
            examples.append(Example(path, owner, code, note.summary, tags, notes, index))
    return examples


def _unindented(code: str) -> str:
    return "\n".join(filter(None, map(str.strip, code.split("\n"))))


def _tags_of(doc: DocComment, skipped: Skips) -> dict[str, str]:
    tags = {}
    for tag, text in doc.tags.items():
        if fault := filters.sentence_fault(text, least_words=2):
            skipped["tag lines", fault] += 1
        else:
            tags[tag] = text
    return tags
