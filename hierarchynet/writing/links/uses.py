"""Reads from the syntax alone what a body does with its parameters, and what it returns."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.statements import RUNS_LATER, statements_of

_CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation")
# What these hold may run never, later or many times.
_BRANCHING = RUNS_LATER | frozenset(
    "if_statement for_statement enhanced_for_statement while_statement do_statement catch_clause "
    "switch_expression ternary_expression binary_expression assert_statement".split()
)
_LOGGING = re.compile(r"(?i)_?log(?:ger)?\s*\.\s*(?:trace|debug|info|warn|warning|error|fine)\b")
_NULL_CHECKS = ("requireNonNull", "checkNotNull")


class Argument(NamedTuple):
    call: Node
    position: int


class Uses:
    """One walk over a body."""

    def __init__(self, member: Member) -> None:
        self.parameters = {tag.name for tag in member.param_tags}
        self.reassigned: set[str] = set()
        self.stored: defaultdict[str, list[Node]] = defaultdict(list)  # the variables that get it
        self.passed: defaultdict[str, list[Argument]] = defaultdict(list)  # on every run
        self.otherwise_used: set[str] = set()  # in any other way, but for logging
        self.returned: list[Node] = []
        self.writes: Counter[str] = Counter()  # by the variable's name
        self._accounted: set[Node] = set()
        pending = [(part, True, False) for part in member.body]
        may_have_left = False
        while pending:
            node, is_certain, is_later = pending.pop()
            if node.type == "method_invocation" and _is_logging(node):
                continue
            self._read(node, is_certain and not may_have_left)
            if node.type == "return_statement" and not is_later:
                self.returned += statements_of(node)
                may_have_left |= not is_certain
            is_certain &= node.type not in _BRANCHING
            is_later |= node.type in RUNS_LATER
            pending += ((each, is_certain, is_later) for each in reversed(node.named_children))

    def unchanged(self, expression: Node) -> str | None:
        """The parameter that an expression is, if that is never assigned."""
        name = text_of(expression) if expression.type == "identifier" else ""
        return name if name in self.parameters and name not in self.reassigned else None

    def _read(self, node: Node, is_certain: bool) -> None:
        if node.type == "identifier":
            if (name := text_of(node)) in self.parameters and node not in self._accounted:
                self.otherwise_used.add(name)
        elif node.type == "field_access":
            self._accounted.update(node.children_by_field_name("field"))
        elif node.type in ("assignment_expression", "update_expression"):
            self._read_write(node, is_certain)
        elif node.type in _CALLS:
            self._accounted.update(node.children_by_field_name("name"))
            for position, argument in enumerate(arguments_of(node) if is_certain else ()):
                if passed := self.unchanged(argument):
                    self.passed[passed].append(Argument(node, position))
                    self._accounted.add(argument)

    def _read_write(self, node: Node, is_certain: bool) -> None:
        target, *values = statements_of(node)
        if (name := text_of(target).strip("() ")) in self.parameters:
            self.reassigned.add(name)
            return
        self.writes[field_name(target)] += 1
        if is_certain and text_of(node.child_by_field_name("operator")) == "=":
            value = values[0]
            if text_of(value.child_by_field_name("name")) in _NULL_CHECKS:
                value = next(iter(arguments_of(value)), value)
            if (stored := self.unchanged(value)) and field_name(target):
                self.stored[stored].append(target)
                self._accounted.add(value)


def arguments_of(call: Node) -> list[Node]:
    return [
        each for part in call.children_by_field_name("arguments") for each in statements_of(part)
    ]


def field_name(variable: Node) -> str:
    """That of `x` or `this.x`, and empty for anything else."""
    if variable.type == "field_access" and variable.children[0].type == "this":
        return text_of(variable.child_by_field_name("field"))
    return text_of(variable) if variable.type == "identifier" else ""


def _is_logging(call: Node) -> bool:
    return call.children[0].type == "identifier" and bool(_LOGGING.match(text_of(call)))
