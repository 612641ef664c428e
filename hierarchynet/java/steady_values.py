"""Tells whether an expression in a body has the value that it had when the member was called."""

import re
from itertools import chain
from math import inf

from tree_sitter import Node

from hierarchynet.java.members import Member
from hierarchynet.java.parsing import text_of
from hierarchynet.java.statements import run_now

# Methods that by every convention change nothing.
_QUERY = re.compile(
    r"(?:is|has|can|get(?!And|Next|Or))[A-Z]\w*|contains\w*|equals\w*|size|length|exists|trim"
    r"|(?:starts|ends)With|compareTo|remaining|(?:require|check)No[nt]Null"
)
_WRITES = frozenset({"assignment_expression", "update_expression"})
_CONSTRUCTIONS = frozenset({"object_creation_expression", "explicit_constructor_invocation"})
_DECLARATIONS = frozenset(
    {"variable_declarator", "instanceof_expression", "resource", "enhanced_for_statement"}
)
_EXITS = frozenset({"return_statement", "throw_statement"})  # no condition follows their effects
_PATTERNS = frozenset({"type_pattern", "record_pattern_component"})


class SteadyValues:
    def __init__(self, member: Member) -> None:
        self._parameters = {tag.name for tag in member.param_tags}
        self._locals: set[str] = set()
        self._written: dict[str, float] = {}  # where each parameter is first assigned
        self._first_effect = inf  # from where fields and objects may have changed
        for node in chain.from_iterable(run_now(part, _EXITS) for part in member.body):
            if node.type in _DECLARATIONS:
                self._locals.add(text_of(node.child_by_field_name("name")))
            elif node.type in _PATTERNS:
                self._locals.add(text_of(node.children[-1]))
            elif node.type in _WRITES:
                target = text_of(node.named_children[0]).strip("() ")
                if target in self._parameters:
                    self._written.setdefault(target, node.start_byte)
                elif target not in self._locals:
                    self._first_effect = min(self._first_effect, node.start_byte)
            elif node.type in _CONSTRUCTIONS or _is_command(node):
                self._first_effect = min(self._first_effect, node.start_byte)

    def variables_in(self, expression: Node) -> set[str]:
        """The names that it starts from: `a` and `c` in `a.b(c)`, and `f` in `f()` or `this.f`."""
        names, selected = set(), set()
        for node in run_now(expression):
            if (owner := node.child_by_field_name("object")) and owner.type != "this":
                selected.add(node.child_by_field_name("field") or node.child_by_field_name("name"))
            elif node.type == "instanceof_expression":
                selected.add(node.child_by_field_name("name"))
            elif node.type == "identifier" and node not in selected:
                names.add(text_of(node))
        return names

    def is_as_at_the_call(self, expression: Node) -> bool:
        nodes, names = list(run_now(expression)), self.variables_in(expression)
        if any(self._written.get(name, inf) < expression.start_byte for name in names):
            return False
        if not self._locals.isdisjoint(names):
            return False
        reads_state = any(map(_reads_an_object, nodes)) or any(
            name not in self._parameters and not name[0].isupper() for name in names
        )
        return not reads_state or expression.start_byte <= self._first_effect


def _is_command(node: Node) -> bool:
    name = node.child_by_field_name("name")
    return node.type == "method_invocation" and not _QUERY.fullmatch(text_of(name))


def _reads_an_object(node: Node) -> bool:
    if node.type == "field_access":
        name = text_of(node.child_by_field_name("field"))
        return name != "length" and not name.isupper()
    return node.type in ("method_invocation", "array_access")
