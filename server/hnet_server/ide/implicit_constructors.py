"""Finds the constructors that doclint wants a comment on, though no code declares them."""

from collections.abc import Iterator

from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.document import Document
from hierarchynet.syntax.members import CONSTRUCTORS
from hnet_server.ide.targets import is_visible


def classes_with_none(document: Document, visibility: str) -> Iterator[Declaration]:
    """We never change code, so a person must declare each."""
    classes = (each for each in document.declarations if each.kind == "class_declaration")
    for each in classes:
        members = (
            m for body in each.first_node.children_by_field_name("body") for m in body.children
        )
        if is_visible(each, visibility) and CONSTRUCTORS.isdisjoint(m.type for m in members):
            yield each
