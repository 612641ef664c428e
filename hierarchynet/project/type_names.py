"""Reads the types that source code writes."""

from tree_sitter import Node

from hierarchynet.project.symbols import TypeName, TypeParameter
from hierarchynet.syntax.parsing import text_of

UNREADABLE = TypeName("")
TYPE_NODES = frozenset(
    "type_identifier scoped_type_identifier generic_type array_type annotated_type wildcard "
    "integral_type floating_point_type boolean_type void_type".split()
)
_DEEPEST = 16  # type arguments below this are unreadable, which bounds all recursion over types


def read_type_name(node: Node | None, depth: int = 0) -> TypeName:
    if node is None or depth > _DEEPEST or node.has_error:
        return UNREADABLE
    if not node.named_child_count and node.type != "wildcard":
        return TypeName(text_of(node))
    match node.type:
        case "generic_type":
            arguments = type_names_in(node.named_children[-1], depth + 1)
            return TypeName(dotted_name(node), arguments)
        case "array_type":
            element = read_type_name(node.child_by_field_name("element"), depth + 1)
            return element.as_array(dimensions_of(node))
        case "annotated_type":
            return read_type_name(node.named_children[-1], depth + 1)
        case "wildcard":
            words = [each.type for each in node.children if each.type in ("?", "extends", "super")]
            return TypeName(" ".join(words), type_names_in(node, depth + 1))
    return TypeName(dotted_name(node))


def type_names_in(node: Node | None, depth: int = 0) -> tuple[TypeName, ...]:
    """Reads a list of types, such as a `throws` clause."""
    children = node.named_children if node else ()
    return tuple([read_type_name(each, depth) for each in children if each.type in TYPE_NODES])


def read_type_parameters(declaration: Node) -> tuple[TypeParameter, ...]:
    if (listed := declaration.child_by_field_name("type_parameters")) is None:
        return ()
    return tuple(
        TypeParameter(
            text_of(child_of(each, "type_identifier")), type_names_in(child_of(each, "type_bound"))
        )
        for each in listed.named_children
        if each.type == "type_parameter"
    )


def dotted_name(node: Node) -> str:
    """Leaves out the spaces, comments, annotations and type arguments within a name."""
    parts, pending = [], [node]
    while pending:
        node = pending.pop()
        if node.type in ("identifier", "type_identifier"):
            parts.append(text_of(node))
        elif node.type in ("scoped_identifier", "scoped_type_identifier", "generic_type"):
            pending += node.named_children
    return ".".join(reversed(parts))


def dimensions_of(node: Node) -> int:
    """Counts the brackets of an array type or creation, or those after a declared name."""
    return sum(
        bracket.type == "["
        for each in node.children_by_field_name("dimensions")
        for bracket in each.children
    )


def child_of(node: Node, kind: str) -> Node | None:
    for child in node.children:
        if child.type == kind:
            return child
    return None
