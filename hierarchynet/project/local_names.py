"""The variables and classes that one member's code declares, and where each is in scope."""

from collections import defaultdict
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.project.reading import TYPE_KINDS, read_parameter
from hierarchynet.project.symbols import TypeName
from hierarchynet.project.type_names import (
    TYPE_NODES,
    UNREADABLE,
    child_of,
    dimensions_of,
    read_type_name,
    type_names_in,
)
from hierarchynet.syntax.parsing import text_of

# What is declared directly within one of these is in scope until it ends.
_SCOPES = frozenset(
    "block constructor_body switch_block switch_rule for_statement catch_clause "
    "lambda_expression".split()
)
_BRANCHES = {"if_statement": "consequence", "ternary_expression": "consequence"}
_PATTERNS = ("type_pattern", "record_pattern_component")


class Local(NamedTuple):
    """A variable that is in scope from `start` to `end`.

    Unless `is_sure`, it is a pattern's, and is in scope in only some of that range.
    """

    start: int
    end: int
    type: TypeName
    value: Node | None = None  # what `var` takes its type from
    is_element: bool = False  # of that value, in an enhanced `for`
    is_sure: bool = True


class LocalClass(NamedTuple):
    """A declaration or an anonymous class's body, the node that holds it, and its scope's end."""

    node: Node
    holder: Node
    scope_end: int


class LocalNames:
    """Does not look into the classes that it lists. Each list is in source order."""

    def __init__(self, member: Node) -> None:
        self.variables: dict[str, list[Local]] = defaultdict(list)
        self.classes: list[LocalClass] = []
        # A node, its parent, the end of its scope, and how far its being true is known to reach.
        pending: list[tuple[Node, Node, int, int | None]] = [
            (member, member, member.end_byte, None)
        ]
        while pending:
            node, parent, end, true_end = pending.pop()
            kind = node.type
            if kind in TYPE_KINDS or kind == "class_body":
                self.classes.append(LocalClass(node, parent, end))
                continue
            self._declare(node, parent, end, true_end)
            end = node.end_byte if kind in _SCOPES else end
            pending += [
                (child, node, _scope_end(node, child, end), _true_end(node, child, true_end))
                for child in reversed(node.named_children)
                if child.named_child_count
            ]

    def _declare(self, node: Node, parent: Node, end: int, true_end: int | None) -> None:
        field = node.child_by_field_name
        match node.type:
            case "local_variable_declaration":
                written = read_type_name(field("type"))
                for each in node.children_by_field_name("declarator"):
                    full, value = written.as_array(dimensions_of(each)), _field(each, "value")
                    self._add(_field(each, "name"), Local(each.start_byte, end, full, value))
            case "formal_parameter" | "spread_parameter" | "resource":
                name, written = read_parameter(node)
                self.variables[name].append(Local(node.start_byte, end, written, field("value")))
            case "catch_formal_parameter":
                types = type_names_in(child_of(node, "catch_type"))
                written = types[0] if len(types) == 1 else UNREADABLE
                self._add(field("name"), Local(node.start_byte, end, written))
            case "enhanced_for_statement" if body := field("body"):
                (name, written), start = read_parameter(node), body.start_byte
                local = Local(start, body.end_byte, written, field("value"), is_element=True)
                self.variables[name].append(local)
            case "lambda_expression" if listed := field("parameters"):
                for each in listed.named_children or [listed]:
                    if each.type == "identifier":
                        self._add(each, Local(node.start_byte, node.end_byte, UNREADABLE))
            case "instanceof_expression":
                self._add_pattern(field("name"), field("right"), end, true_end)
            case kind if kind in _PATTERNS:
                typed = next((each for each in node.children if each.type in TYPE_NODES), None)
                self._add_pattern(child_of(node, "identifier"), typed, end, true_end)

    def _add_pattern(
        self, name: Node | None, typed: Node | None, end: int, true_end: int | None
    ) -> None:
        if name is not None:
            written, is_sure = read_type_name(typed), true_end is not None
            self._add(name, Local(name.start_byte, true_end or end, written, is_sure=is_sure))

    def _add(self, name: Node | None, local: Local) -> None:
        self.variables[text_of(name)].append(local)


def _field(node: Node, name: str) -> Node | None:
    return node.child_by_field_name(name)


def _scope_end(parent: Node, child: Node, end: int) -> int:
    """A resource is out of scope in `catch` and `finally`."""
    body = _field(parent, "body") if child.type == "resource_specification" else None
    return body.end_byte if body else end


def _true_end(parent: Node, child: Node, true_end: int | None) -> int | None:
    """Where the scope of a pattern in the child ends, if it is simply the code run on a match."""
    kind = parent.type
    if kind in _BRANCHES and child == _field(parent, "condition"):
        branch = _field(parent, _BRANCHES[kind])
        may_reach_past = kind == "if_statement" and _field(parent, "alternative") is not None
        if branch is None or (may_reach_past and _may_jump(_field(parent, "alternative"))):
            return None
        return branch.end_byte
    if child.type == "switch_label":
        return parent.end_byte
    if kind == "binary_expression":
        return true_end if text_of(_field(parent, "operator")) == "&&" else None
    is_transparent = "pattern" in kind or kind in (
        "parenthesized_expression",
        "instanceof_expression",
        "switch_label",
        "guard",
    )
    return true_end if is_transparent else None


def _may_jump(statement: Node | None) -> bool:
    """After `if (a instanceof B b) … else return;`, `b` is still in scope."""
    while statement is not None and statement.type == "block":
        steps = [each for each in statement.named_children if not each.is_extra]
        statement = steps[-1] if steps else None
    completes = ("expression_statement", "local_variable_declaration", "enhanced_for_statement")
    return statement is not None and statement.type not in completes
