"""Control flow within expressions: reads, writes, scopes and short circuits."""

from collections.abc import Callable, Hashable
from typing import Any, ClassVar, NamedTuple

from hierarchynet.analysis.flow.points import Attempt, Point, Step
from hierarchynet.analysis.flow.scopes import Bindings, Scopes
from hierarchynet.analysis.flow.tree import Role, Syntax

_NOT_VARIABLES = frozenset({"field", "key"})


class Outcome(NamedTuple):
    """One way out of a condition, with the pattern variables that are in scope there."""

    exits: list[int]
    bindings: Bindings


class ExpressionFlow:
    """Appends points in evaluation order. A `_visit_<kind>` method handles its kind of node."""

    _visitors: ClassVar[dict[str, Callable[[Any, Syntax], None]]]

    def __init_subclass__(cls) -> None:
        names = (name for name in dir(cls) if name.startswith("_visit_"))
        cls._visitors = {name.removeprefix("_visit_"): getattr(cls, name) for name in names}

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.exits: list[int] = []  # the points that the next one follows
        self.scopes = Scopes()
        self.this: Hashable = "this"
        self.throwers: list[int] | None = None  # the points that the nearest handler covers
        self.attempt: Attempt | None = None

    def visit(self, node: Syntax | None) -> None:
        if node is not None:
            if node.role:
                self._enter(node)
            if node.children or node.kind in self._visitors:
                self._evaluate(node)

    def visit_children(self, node: Syntax) -> None:
        for child in node.children:
            self.visit(child)

    def step(self, point: Point) -> int:
        index = len(self.points)
        self.points.append(point)
        self.link(index)
        self.exits = [index]
        return index

    def mark(self, step: Step, node: Syntax) -> int:
        return self.step(Point(node.vertex, step, node, attempt=self.attempt))

    def link(self, target: int) -> None:
        for index in self.exits:
            self.points[index].successors.append(target)

    def may_throw(self) -> None:
        if self.throwers is not None:
            self.throwers += self.exits

    def declare(self, name: Syntax | None, holder: Syntax, has_value: bool = True) -> None:
        if name is not None:
            self.scopes.innermost[name.text] = name.local = name
            name.holder = holder
            if has_value:
                self.step(Point(name.vertex, Step.DECLARE, name, writes=name))

    def branch(self, node: Syntax) -> tuple[Outcome, Outcome]:
        """Evaluates a condition, and returns its true and false outcomes."""
        self._enter(node)
        operator, operands = node.operator, node.operands
        if node.kind == "unary_expression" and operator == "!" and operands:
            return self.branch(operands[0])[::-1]
        if node.kind == "binary_expression" and operator in ("&&", "||"):
            return self._short_circuit(operands, operator == "&&")
        with self.scopes.inner() as bindings:
            self._evaluate(node)
        decision = self.mark(Step.TEST, node)
        holds = self.mark(Step.HOLDS, node)
        self.exits = [decision]
        return Outcome([holds], bindings), Outcome([self.mark(Step.FAILS, node)], {})

    def _short_circuit(self, operands: list[Syntax], is_and: bool) -> tuple[Outcome, Outcome]:
        bindings: Bindings = {}
        decided: list[int] = []
        for operand in operands:
            with self.scopes.inner(bindings):
                onward, early = self.branch(operand)[:: 1 if is_and else -1]
            bindings |= onward.bindings
            decided += early.exits
            self.exits = onward.exits
        onward, early = Outcome(self.exits, bindings), Outcome(decided, {})
        return (onward, early) if is_and else (early, onward)

    def follow(self, outcome: Outcome, node: Syntax | None) -> list[int]:
        """Runs `node` on one outcome of a condition, and returns where it ends."""
        self.exits = outcome.exits
        with self.scopes.inner(outcome.bindings):
            self.visit(node)
        return self.exits

    def _enter(self, node: Syntax) -> None:
        if node.role and node.role is not Role.STRUCTURE:
            self.step(Point(node.vertex, starts_subtree=True))
            self.may_throw()

    def _evaluate(self, node: Syntax) -> None:
        self._visitors.get(node.kind, ExpressionFlow.visit_children)(self, node)

    def _variable(self, node: Syntax) -> Hashable:
        """Identifies the local, or the field of `this`, that `node` names; None for all else."""
        if node.kind == "identifier":
            variable = self.scopes.find(node.text)
            node.local = variable if isinstance(variable, Syntax) else None
            return variable or ("this", node.text)
        if node.kind == "field_access" and [c.kind for c in node.children] == [
            "this",
            "identifier",
        ]:
            return (self.this, node.children[1].text)
        return None

    def _visit_identifier(self, node: Syntax) -> None:
        if node.field_name not in _NOT_VARIABLES:
            self.step(Point(node.vertex, Step.READ, node, reads=self._variable(node)))

    def _visit_field_access(self, node: Syntax) -> None:
        if variable := self._variable(node):
            self.step(Point(node.vertex, Step.READ, node, reads=variable))
        else:
            self._visit_array_access(node)

    def _visit_array_access(self, node: Syntax) -> None:
        self.visit_children(node)
        self.mark(Step.READ, node)

    def _visit_unread(self, node: Syntax) -> None:
        self.mark(Step.UNREAD, node)

    def _visit_explicit_constructor_invocation(self, node: Syntax) -> None:
        self.visit_children(node)
        self.mark(Step.CALL, node)

    def _visit_method_reference(self, node: Syntax) -> None:
        self.visit(next(iter(node.children), None))

    def _visit_method_invocation(self, node: Syntax) -> None:
        self._visit_explicit_constructor_invocation(node)
        self.may_throw()

    _visit_object_creation_expression = _visit_method_invocation

    def _visit_assignment_expression(self, node: Syntax) -> None:
        operands = node.operands
        variable = self._variable(operands[0]) if operands else None
        for operand in operands[1:] if variable and node.operator == "=" else operands:
            self.visit(operand)
        self.step(Point(node.vertex, Step.ASSIGN, node, writes=variable))

    _visit_update_expression = _visit_assignment_expression

    def _visit_binary_expression(self, node: Syntax) -> None:
        if (operator := node.operator) in ("&&", "||"):
            when_true, when_false = self._short_circuit(node.operands, operator == "&&")
            self.exits = when_true.exits + when_false.exits
        else:
            self.visit_children(node)

    def _visit_ternary_expression(self, node: Syntax) -> None:
        if condition := node.child("condition"):
            when_true, when_false = self.branch(condition)
            exits = self.follow(when_true, node.child("consequence"))
            self.exits = exits + self.follow(when_false, node.child("alternative"))

    def _visit_local_variable_declaration(self, node: Syntax) -> None:
        for child in node.children:
            child.holder = node
            self.visit(child)

    def _visit_variable_declarator(self, node: Syntax) -> None:
        name, value = node.child("name"), node.child("value")
        self.declare(name, node, has_value=False)
        if value is not None:
            self.visit(value)
            self.declare(name, node)

    def _visit_resource(self, node: Syntax) -> None:
        if node.child("name"):
            self._visit_variable_declarator(node)
        else:
            self.visit_children(node)

    def _visit_formal_parameter(self, node: Syntax) -> None:
        self.declare(node.child("name"), node)

    _visit_catch_formal_parameter = _visit_formal_parameter

    def _visit_spread_parameter(self, node: Syntax) -> None:
        for declarator in node.children:
            self.declare(declarator.child("name"), node)

    def _visit_type_pattern(self, node: Syntax) -> None:
        for child in node.children:
            if child.kind == "identifier":
                self.declare(child, node)

    _visit_record_pattern_component = _visit_inferred_parameters = _visit_type_pattern

    def _visit_record_pattern(self, node: Syntax) -> None:
        for child in node.children[1:]:
            self.visit(child)

    def _visit_instanceof_expression(self, node: Syntax) -> None:
        self.visit(node.child("left"))
        self.visit(node.child("pattern"))
        self.declare(node.child("name"), node)
