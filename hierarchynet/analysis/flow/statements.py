"""Control flow between statements: branches, loops, switches and nested bodies."""

from collections.abc import Iterator
from contextlib import contextmanager

from hierarchynet.analysis.flow.expressions import Outcome
from hierarchynet.analysis.flow.jumps import BREAK, CONTINUE, YIELD, Jump, JumpFlow, Target
from hierarchynet.analysis.flow.points import Point, Step
from hierarchynet.analysis.flow.tree import Syntax


def flow_graph(declaration: Syntax) -> list[Point]:
    flow = _StatementFlow()
    flow.visit(declaration)
    return flow.points


class _StatementFlow(JumpFlow):
    def __init__(self) -> None:
        super().__init__()
        self._labels: dict[Syntax, list[str]] = {}

    @contextmanager
    def _deferred(self, node: Syntax) -> Iterator[None]:
        """A body that runs later: it sees the values of this moment, and its own stay inside."""
        around = self.exits, self._targets, self.throwers, self.attempt
        self.exits, self._targets, self.throwers, self.attempt = [], [], None, None
        entry = self._land(around[0], Step.LATER, node)
        with self.scopes.inner():
            yield
        self.points[entry].last = self.mark(Step.END, node)
        self.exits, self._targets, self.throwers, self.attempt = around

    def _visit_method_declaration(self, node: Syntax) -> None:
        with self._deferred(node):
            self.visit_children(node)

    _visit_constructor_declaration = _visit_record_declaration = _visit_method_declaration
    _visit_compact_constructor_declaration = _visit_method_declaration

    def _visit_lambda_expression(self, node: Syntax) -> None:
        with self._deferred(node):
            for child in node.children:
                if child.field_name == "parameters" and child.kind == "identifier":
                    self.declare(child, node)
                else:
                    self.visit(child)

    def _visit_class_declaration(self, node: Syntax) -> None:
        self.visit_children(node)
        for part in node.children[0].children if node.children and self.exits else ():
            if part.kind == "declared_name":
                self.mark(Step.CLASS, part)

    def _visit_class_body(self, node: Syntax) -> None:
        outer, self.this = self.this, node
        fields = [child for child in node.children if child.kind == "field_declaration"]
        names = (part.child("name") for each in fields for part in each.children)
        with self._deferred(node):
            self.scopes.innermost.update({name.text: (node, name.text) for name in names if name})
            self.visit_children(node)
        self.this = outer

    def _visit_field_declaration(self, node: Syntax) -> None:
        for declarator in node.children:
            if (name := declarator.child("name")) and (value := declarator.child("value")):
                self.visit(value)
                self.step(Point(node.vertex, writes=(self.this, name.text)))

    def _visit_block(self, node: Syntax) -> None:
        with self.scopes.inner():
            self.visit_children(node)

    def _visit_if_statement(self, node: Syntax) -> None:
        """Takes a chain of `else if` in a loop, since it can be very long."""
        chain: list[tuple[Outcome, Outcome, list[int]]] = []
        while condition := node.child("condition"):
            when_true, when_false = self.branch(condition)
            then_exits = self.follow(when_true, node.child("consequence"))
            chain.append((when_true, when_false, then_exits))
            self.exits = when_false.exits
            self.scopes.inner(when_false.bindings)
            otherwise = node.child("alternative")
            if not otherwise or [part.kind for part in otherwise.children] != ["if_statement"]:
                self.visit(otherwise)
                break
            node = otherwise.children[0]
        backwards = self.exits[::-1]
        for when_true, when_false, then_exits in reversed(chain):
            self.scopes.leave()
            if not then_exits:
                self.scopes.innermost.update(when_false.bindings)
            if not backwards:
                self.scopes.innermost.update(when_true.bindings)
            backwards += reversed(then_exits)
        self.exits = backwards[::-1]

    def _visit_for_statement(self, node: Syntax) -> None:
        jumps = {BREAK, CONTINUE, *(Jump("continue", n) for n in self._labels.get(node, ()))}
        with self.scopes.inner(), self._target(jumps) as loop:
            for child in node.children:
                if child.field_name == "init":
                    self.visit(child)
            if node.kind == "enhanced_for_statement":
                self.visit(node.child("condition"))  # the iterable is evaluated once
            top = self.mark(Step.LOOP, node)
            if node.kind == "do_statement":
                self._round(node, loop)
            again, done = self._loop_test(node)
            self.exits = again.exits
            if node.kind != "do_statement":
                with self.scopes.inner(again.bindings):
                    self._round(node, loop)
                    for child in node.children:
                        if child.field_name == "update":
                            self.visit(child)
            self.link(top)
            self.points[top].last = len(self.points) - 1
        self.scopes.innermost.update(done.bindings)
        breaks = loop.exits("break")
        self.exits = [i for i in done.exits if breaks or not self.points[i].is_barrier]
        if self.exits:
            self.mark(Step.DONE, node)
        self.exits = self.exits + breaks

    _visit_while_statement = _visit_do_statement = _visit_for_statement
    _visit_enhanced_for_statement = _visit_for_statement

    def _round(self, node: Syntax, loop: Target) -> None:
        self.mark(Step.ROUND, node)
        self.visit(node.child("body"))
        self.exits = self.exits + loop.exits("continue")
        if self.exits and (node.kind != "do_statement" or node.child("condition")):
            self.mark(Step.AGAIN, node)

    def _loop_test(self, loop: Syntax) -> tuple[Outcome, Outcome]:
        condition = loop.child("condition")
        if condition is None or condition.kind == "true":
            self.visit(condition)  # it never fails, but the body still depends on it
            again = Outcome(self.exits, {})
            return again, Outcome([self.step(Point(loop.vertex, is_barrier=True))], {})
        if condition.kind != "for_each_header":
            return self.branch(condition)
        decision = self.step(Point(condition.vertex))
        with self.scopes.inner() as bindings:
            self.declare(condition.child("name"), condition)
        return Outcome(self.exits, bindings), Outcome([decision], {})

    def _visit_for_each_header(self, node: Syntax) -> None:
        self.visit(node.child("value"))

    def _visit_labeled_statement(self, node: Syntax) -> None:
        for child in node.children:
            self._labels[child] = [*self._labels.get(node, ()), node.text]
        with self._target({Jump("break", node.text)}) as target:
            self.visit_children(node)
        self.exits = self.exits + target.exits("break")

    def _visit_switch_statement(self, node: Syntax) -> None:
        if (selector := node.child("condition")) is None:
            return
        self.visit(selector)
        decision = self.step(Point(selector.vertex, Step.SELECT, node))
        jump = BREAK if node.kind == "switch_statement" else YIELD
        is_exhaustive = jump is YIELD
        unmatched, self.exits = [decision], []
        with self.scopes.inner() as scope, self._target({jump}) as switch:
            for case in (child for child in node.children if child is not selector):
                bound: set[str] = set()
                for child in case.children:
                    if child.kind != "switch_label":
                        self.visit(child)
                        continue
                    is_exhaustive |= child.text == "default" or any(
                        part.kind == "pattern" or part.text == "default" for part in child.children
                    )
                    fallen_through, self.exits = self.exits, unmatched
                    declared = set(scope)
                    unmatched = unmatched + self._match_label(child)
                    bound |= scope.keys() - declared
                    self.exits = self.exits + fallen_through
                for name in bound:  # a pattern's variables end with their case; locals go on
                    del scope[name]
                if case.kind == "switch_rule":
                    if jump is YIELD and self.exits and case.children:
                        self.mark(Step.YIELD, case.children[-1])
                    self._jump(jump, case.vertex)
        ends = self.exits + switch.exits(jump.keyword)
        if not is_exhaustive:
            self.exits = unmatched
            ends.append(self.mark(Step.CASE, node))
        self.exits = ends
        if jump is YIELD and ends:
            self.mark(Step.SELECTED, node)

    _visit_switch_expression = _visit_switch_statement

    def _match_label(self, label: Syntax) -> list[int]:
        """Enters a case, and returns the points at which its guard turns it down."""
        self.mark(Step.CASE, label)
        self.visit(label)
        for guard in (child for child in label.children if child.kind == "guard"):
            for condition in guard.children:
                passed, failed = self.branch(condition)
                self.scopes.innermost.update(passed.bindings)
                self.exits = passed.exits
                return failed.exits
        return []

    def _visit_switch_label(self, node: Syntax) -> None:
        for child in node.children:
            if child.kind == "pattern":
                self.visit(child)
