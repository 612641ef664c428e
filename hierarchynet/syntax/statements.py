"""Walks a body's statements, and tells which of them run now."""

from collections.abc import Container, Iterator

from tree_sitter import Node

RUNS_LATER = frozenset({"lambda_expression", "class_body", "enum_body", "interface_body"})


def run_now(root: Node, closed: Container[str] = ()) -> Iterator[Node]:
    """Yields the named nodes in source order. Lambdas, classes and `closed` kinds stay shut."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        if node.type not in RUNS_LATER and node.type not in closed:
            pending += reversed(node.named_children)


def statements_of(block: Node) -> list[Node]:
    return [node for node in block.named_children if not node.is_extra]


def unwrapped(expression: Node) -> Node:
    """The expression without the parentheses around it."""
    while expression.type == "parenthesized_expression":
        expression = statements_of(expression)[0]
    return expression
