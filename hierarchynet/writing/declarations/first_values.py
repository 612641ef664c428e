"""Finds the variables that may be assigned while a class or one of its objects is set up."""

import re
from collections import defaultdict
from collections.abc import Iterable

from tree_sitter import Node

from hierarchynet.project.reading import CONSTRUCTORS, FIELDS, METHODS
from hierarchynet.syntax.parsing import text_of

_INITIALIZERS = (*CONSTRUCTORS, "block", "static_initializer")
_NAME = r"(?<![\w$])([\w$]++)"
_CALLED = re.compile(rf"{_NAME}\s*\(")
_CHANGED = re.compile(
    rf"{_NAME}\s*(?:(?:[-+*/%|&^]|<<|>>>?)?=(?!=)|\+\+|--)|(?:\+\+|--)\s*(?:[\w$]+\.)?([\w$]+)"
)


def changed_in_setup(members: Iterable[Node]) -> set[str]:
    """By constructors, initializers and the type's methods that they call. It errs on more."""
    pending: list[Node | None] = []
    methods: defaultdict[str, list[Node]] = defaultdict(list)
    for node in members:
        if node.type in _INITIALIZERS:
            pending.append(node)
        elif node.type in METHODS:
            methods[text_of(node.child_by_field_name("name"))].append(node)
        elif node.type in FIELDS:
            declarators = node.children_by_field_name("declarator")
            pending += (each.child_by_field_name("value") for each in declarators)
    changed: set[str] = set()
    while pending:
        text = text_of(pending.pop())
        changed.update(before or after for before, after in _CHANGED.findall(text))
        for name in _CALLED.findall(text):
            pending += methods.pop(name, ())
    return changed
