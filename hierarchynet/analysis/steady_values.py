"""Tells whether an expression in a body has the value that it had when the member was called."""

import re
from collections.abc import Iterable
from itertools import chain
from math import inf

from tree_sitter import Node

from hierarchynet.analysis.known_types import Kind, KnownTypes
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.statements import run_now

# A name is no proof that a call changes nothing, so these go by the receiver's type too.
_JDK_QUERY = re.compile(r"isEmpty|size|length|charAt|contains(?:Key|Value|All)?|equals")
_JDK_FUNCTION = re.compile(
    r"Math\.(?!random)\w+|(?:Double|Float)\.is\w+|Character\.is\w+|(?:Objects\.)?requireNonNull"
)
_JDK_CONSTANT = re.compile(r"(?:Byte|Short|Character|Integer|Long|Float|Double|Math)\.[A-Z_]+")
_WRITES = frozenset({"assignment_expression", "update_expression"})
# Each runs code that is out of sight: a constructor, `close` or an iterator.
_HIDDEN_CALLS = frozenset(
    "object_creation_expression explicit_constructor_invocation resource"
    " enhanced_for_statement".split()
)
_DECLARATIONS = frozenset(
    {"variable_declarator", "instanceof_expression", "resource", "enhanced_for_statement"}
)
_EXITS = frozenset({"return_statement", "throw_statement"})  # no condition follows their effects
_PATTERNS = frozenset({"type_pattern", "record_pattern_component"})


class SteadyValues:
    """Follows the effects of `code`, which is the member's body or the value that it returns."""

    def __init__(self, member: Member, code: Iterable[Node]) -> None:
        self.types = KnownTypes(member)
        self._parameters = {tag.name for tag in member.param_tags}
        self._locals: set[str] = set()
        self._written: dict[str, float] = {}  # where each parameter is first assigned
        self._first_effect = inf  # from where fields and objects may have changed
        for node in chain.from_iterable(run_now(part, _EXITS) for part in code):
            if node.type in _DECLARATIONS:
                self._locals.add(text_of(node.child_by_field_name("name")))
            elif node.type in _PATTERNS:
                self._locals.add(text_of(node.children[-1]))
            if (target := _target_of(node)) in self._parameters:
                self._written.setdefault(target, node.start_byte)
            elif target or node.type in _HIDDEN_CALLS or self._may_act(node):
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
        names = self.variables_in(expression)
        if any(self._written.get(name, inf) < expression.start_byte for name in names):
            return False
        calls = [text_of(node) for node in run_now(expression) if self._may_act(node)]
        if not self._locals.isdisjoint(names) or len(set(calls)) < len(calls):
            return False
        return expression.start_byte <= self._first_effect or not self._reads_state(expression)

    def _may_act(self, node: Node) -> bool:
        if node.type != "method_invocation" or self._is_function(node):
            return False
        receiver, name = _parts_of(node)
        return not (
            self.types.of_parameter(receiver) is Kind.CONTAINER and _JDK_QUERY.fullmatch(name)
        )

    def _is_function(self, call: Node) -> bool:
        """Whether it changes nothing, and its result depends only on what it is given."""
        receiver, name = _parts_of(call)
        if self.types.of_parameter(receiver) is Kind.STRING:
            return name not in ("getChars", "getBytes", "transform")
        return bool(_JDK_FUNCTION.fullmatch(f"{receiver}.{name}".removeprefix(".")))

    def _reads_state(self, expression: Node) -> bool:
        """Whether it reads a field, or looks into an object that can change."""
        pending = [expression]
        while pending:
            node = pending.pop()
            if node.type == "method_invocation" and self._is_function(node):
                pending += node.children_by_field_name("arguments")
            elif node.type == "field_access":
                code = text_of(node)
                if not (self.types.measured_by(code) or _JDK_CONSTANT.fullmatch(code)):
                    return True
            elif node.type in ("method_invocation", "array_access") or (
                node.type == "identifier" and text_of(node) not in self._parameters
            ):
                return True
            elif node.type == "instanceof_expression":
                pending += node.children_by_field_name("left")
            else:
                pending += node.named_children
        return False


def _parts_of(call: Node) -> tuple[str, str]:
    """The receiver and the method's name. A receiver that is no plain name is given as "?"."""
    receiver = call.child_by_field_name("object")
    named = "?" if receiver and receiver.type != "identifier" else text_of(receiver)
    return named, text_of(call.child_by_field_name("name"))


def _target_of(node: Node) -> str:
    """What an assignment, `++` or `--` changes; empty for any other node."""
    if node.type not in _WRITES:
        return ""
    return text_of(next(part for part in node.named_children if not part.is_extra)).strip("() ")
