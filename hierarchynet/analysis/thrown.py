"""Finds the exceptions that a body plainly throws."""

from tree_sitter import Node

from hierarchynet.analysis.escapes import can_be_documented, created_type, escapes, type_name
from hierarchynet.analysis.flow.points import Step
from hierarchynet.analysis.graph import Graph
from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of, unqualified


def plainly_thrown(member: Member) -> list[Tag]:
    """One for each `throw new` that nothing in the body can catch, in source order."""
    if not any(b"throw" in (part.text or b"") for part in member.body):
        return []
    graph, found, resume = Graph(member), set(), 0
    for index, point in enumerate(graph.points[1:], 1):
        if point.step is Step.LATER:
            resume = max(resume, point.last)
        elif point.step is Step.THROW and index > resume and (created := created_type(point.node)):
            name = type_name(created)
            if escapes(name, point.attempt) and can_be_documented(name, graph):
                found.add(Tag("throws", name, *created.span))
    return sorted(found, key=lambda tag: tag.start)


def thrown_type(throw: Node) -> Node | None:
    """None unless it is a `throw new`. In `throw a.new B()`, only the type of `a` resolves `B`."""
    for part in throw.children:
        if part.type == "object_creation_expression" and part.children[0].type in ("new", "this"):
            return part.child_by_field_name("type")
    return None


def simple_name(node: Node | None) -> str:
    return unqualified(text_of(node)).strip()
