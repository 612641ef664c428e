"""Control flow that leaves a statement early: jumps, exceptions and `finally`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from hierarchynet.analysis.flow.expressions import ExpressionFlow
from hierarchynet.analysis.flow.points import Attempt, Point, Step
from hierarchynet.analysis.flow.tree import Syntax

# A `finally` is copied for each way out of its `try`. Nested deeper than this in other
# `finally` blocks, one copy serves them all, which keeps the graph's size polynomial.
_MAX_COPIED_FINALLY_DEPTH = 2
_LEAVING = frozenset({Step.JUMP, Step.RETURN, Step.THROW, Step.YIELD, Step.UNREAD})


class Jump(NamedTuple):
    keyword: str
    label: str = ""


BREAK, CONTINUE, YIELD, RETURN, THROW = map(Jump, "break continue yield return throw".split())


@dataclass
class Target:
    """A statement that jumps can end at. A `finally` (`accepts` is None) intercepts them all."""

    accepts: set[Jump] | None
    arrivals: dict[Jump, list[int]] = field(default_factory=dict)

    def exits(self, keyword: str) -> list[int]:
        return [
            i for jump, exits in self.arrivals.items() if jump.keyword == keyword for i in exits
        ]


class JumpFlow(ExpressionFlow):
    def __init__(self) -> None:
        super().__init__()
        self._targets: list[Target] = []
        self._finally_depth = 0
        self._open_resources = 0

    @contextmanager
    def _target(self, accepts: set[Jump] | None) -> Iterator[Target]:
        self._targets.append(Target(accepts))
        yield self._targets[-1]
        self._targets.pop()

    def _jump(self, jump: Jump, vertex: int) -> None:
        for target in reversed(self._targets):
            if target.accepts is None or jump in target.accepts:
                target.arrivals.setdefault(jump, []).extend(self.exits)
                break
        else:
            self.step(Point(vertex))  # with no successor: the body ends here
        self.exits = []

    def _land(self, sources: list[int], step: Step, node: Syntax) -> int:
        """Adds a point that `sources` also reach, by their side exits."""
        landing = self.mark(step, node)
        for index in sources:
            self.points[index].side_exits.append(landing)
        return landing

    def _leave(self, step: Step, node: Syntax, jump: Jump) -> None:
        self.mark(step, node)
        if self._open_resources:
            self.mark(Step.CLOSE, node)
        self._jump(jump, node.vertex)

    def _visit_break_statement(self, node: Syntax) -> None:
        label = node.children[0].text if node.children else ""
        self._leave(Step.JUMP, node, Jump(node.text, label))

    _visit_continue_statement = _visit_break_statement

    def _visit_return_statement(self, node: Syntax) -> None:
        self.visit_children(node)
        self._leave(Step.RETURN, node, RETURN)

    def _visit_throw_statement(self, node: Syntax) -> None:
        self.visit_children(node)
        self._leave(Step.THROW, node, THROW)

    def _visit_yield_statement(self, node: Syntax) -> None:
        self.visit_children(node)
        self._leave(Step.YIELD, node.children[-1] if node.children else node, YIELD)

    def _visit_try_statement(self, node: Syntax) -> None:
        cleanup = next((c for c in node.children if c.kind == "finally_clause"), None)
        if cleanup is None:
            self._try_and_catch(node)
            return
        attempt = Attempt(self.attempt, [])
        with self._attempting(attempt, node) as throwers, self._target(None) as intercepted:
            self._try_and_catch(node)
        ways: list[tuple[Jump | None, list[int]]] = [*intercepted.arrivals.items()]
        ways.append((None, self.exits))
        self._finally_depth += 1
        is_copied = self._finally_depth <= _MAX_COPIED_FINALLY_DEPTH
        self.exits = []
        thrown = self._land(throwers, Step.UNWIND, node)
        attempt.entries.append(thrown)
        if not is_copied:
            self.exits = [thrown, *(i for _, exits in ways for i in exits)]
            self.mark(Step.UNREAD, cleanup)
        self.visit(cleanup)
        attempt.may_replace = any(point.step in _LEAVING for point in self.points[thrown:])
        attempt.cleanup = range(thrown, len(self.points))
        attempt.always_replaces = not self.exits
        self.may_throw()
        shared_exits = self.exits
        for jump, exits in ways:
            self.exits = exits if is_copied else shared_exits
            if is_copied and exits:
                self.visit(cleanup)
            if jump:
                self._jump(jump, cleanup.vertex)
        self._finally_depth -= 1

    _visit_try_with_resources_statement = _visit_try_statement

    @contextmanager
    def _attempting(self, attempt: Attempt, node: Syntax) -> Iterator[list[int]]:
        """Collects the points inside that may throw."""
        outer, self.throwers, self.attempt = self.throwers, [], attempt
        start = self.mark(Step.TRY, node)
        yield self.throwers
        self.points[start].last = len(self.points) - 1
        self.throwers, self.attempt = outer, attempt.outer

    def _try_block(self, node: Syntax) -> None:
        with self.scopes.inner():
            self.visit(resources := node.child("resources"))
            self._open_resources += resources is not None
            self.visit(node.child("body"))
            self._open_resources -= resources is not None
            if resources and self.exits:
                self.mark(Step.CLOSE, resources)
                self.may_throw()

    def _try_and_catch(self, node: Syntax) -> None:
        catches = [child for child in node.children if child.kind == "catch_clause"]
        if not catches:
            self._try_block(node)
            return
        attempt = Attempt(self.attempt, catches)
        with self._attempting(attempt, node) as throwers, self._target({THROW}) as target:
            self._try_block(node)
        completed, ends = self.exits, []
        self.exits = target.exits("throw")
        self._land(throwers, Step.NOTHING, node)
        for clause in (clause for clause in catches if clause.children):
            with self.scopes.inner():
                self.visit(clause.children[0])
                unmatched = self.exits
                attempt.entries.append(self.mark(Step.CATCH, clause))
                self.visit(clause.child("body"))
            ends += self.exits
            self.exits = unmatched
        # With nothing caught, execution goes on as the `try` block's does.
        nothing_caught = self.step(Point(node.vertex, is_barrier=True))
        self.exits = ends + ([*completed, nothing_caught] if completed else [])
