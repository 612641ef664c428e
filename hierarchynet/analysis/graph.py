"""The flow graph of a whole member."""

from bisect import bisect_left
from functools import cached_property

from hierarchynet.analysis.flow.points import Step
from hierarchynet.analysis.flow.pruning import whole_tree
from hierarchynet.analysis.flow.statements import flow_graph
from hierarchynet.analysis.flow.tree import Syntax
from hierarchynet.syntax.members import Member


class Graph:
    def __init__(self, member: Member) -> None:
        self.member = member
        self.points = flow_graph(whole_tree(member))
        self._start, self._source = member.start, member.first_node.text or b""

    @cached_property
    def local_classes(self) -> frozenset[str]:
        """No comment can refer to these."""
        nodes = (point.node for point in self.points if point.step is Step.CLASS)
        return frozenset(node.text for node in nodes if node)

    def is_cleanup(self, span: tuple[int, int]) -> bool:
        """Whether it lies in a `finally`."""
        index = bisect_left(self._cleanups, span)
        return index > 0 and span[1] <= self._cleanups[index - 1][1]

    @cached_property
    def _cleanups(self) -> list[tuple[int, int]]:
        """The outermost ones."""
        nodes = (point.node for point in self.points if point.step is Step.UNWIND)
        spans: list[tuple[int, int]] = []
        for span in sorted(node.children[-1].span for node in nodes if node):
            if not spans or spans[-1][1] <= span[0]:
                spans.append(span)
        return spans

    def text(self, node: Syntax | None) -> str:
        """Empty for what lies outside the member's node, as the loose parts of an error do."""
        if node is None or node.start < self._start:
            return ""
        code = self._source[node.start - self._start : node.end - self._start]
        return code.decode(errors="replace")
