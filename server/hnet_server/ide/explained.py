"""Finds the member or statement that a position asks to have explained."""

from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.members import Member, member_at
from hierarchynet.syntax.misreads import is_misread
from hnet_server.ide.targets import declaration_near

_CALLS = frozenset({"method_invocation", "explicit_constructor_invocation"})
# Brackets and the like, and the tokens on which jdtls has a hover.
_SILENT = frozenset("( ) [ ] { } , . ; -> :: final".split())
# The nodes whose own keywords and operators lie inside a subtree.
_SIMPLE = frozenset(
    """assert_statement break_statement continue_statement return_statement throw_statement
    yield_statement variable_declarator resource switch_label guard array_creation_expression
    assignment_expression binary_expression instanceof_expression object_creation_expression
    ternary_expression unary_expression update_expression""".split()
)
# A compound statement's keywords stand for the first of these fields or kinds that it has.
_HEADS = {
    "if_statement": ("condition",),
    "while_statement": ("condition",),
    "do_statement": ("condition",),
    "switch_expression": ("condition",),
    "for_statement": ("condition", "init", "update"),
    "enhanced_for_statement": ("name",),
    "try_with_resources_statement": ("resources",),
    "catch_clause": ("catch_formal_parameter",),
    "synchronized_statement": ("parenthesized_expression",),
}


class HoverTarget(NamedTuple):
    member: Member
    token: Node
    anchor: int | None  # a byte of the subtree that the token stands for; None on the name


def member_around(document: ProjectDocument, offset: int) -> Member | None:
    member = declaration_near(document, offset)
    if not isinstance(member, Member):  # a field of a local class, perhaps
        member = member_at(document.tree, offset)
    return None if member is None or is_misread(document, member) else member


def hover_target(document: ProjectDocument, offset: int) -> HoverTarget | None:
    token = document.tree.root_node.descendant_for_byte_range(offset, offset + 1)
    member = member_at(document.tree, offset)
    if token is None or member is None:
        return None
    anchor = None
    if token != member.name_node:
        if not member.body or offset < member.body[0].start_byte or not (head := _head(token)):
            return None
        before = document.tree.root_node.descendant_for_byte_range(offset - 1, offset)
        if before and before.type.endswith(("identifier", "this")):
            return None  # jdtls takes the position just after a name for that name
        anchor = head.start_byte
    return None if is_misread(document, member) else HoverTarget(member, token, anchor)


def _head(token: Node) -> Node | None:
    if token.is_named or (parent := token.parent) is None:
        return None
    if token.type == ";":  # a bare call has no keyword or operator
        statement = parent.children[0] if parent.type == "expression_statement" else parent
        return statement if statement.type in _CALLS else None
    if token.type in _SILENT:
        return None
    if parent.type in _SIMPLE:
        return token
    heads = (_child(parent, name) for name in _HEADS.get(parent.type, ()))
    head = next(filter(None, heads), None)
    while head and head.type == "parenthesized_expression":
        head = next((child for child in head.named_children if not child.is_extra), None)
    return head


def _child(node: Node, field_or_kind: str) -> Node | None:
    of_kind = (child for child in node.children if child.type == field_or_kind)
    return node.child_by_field_name(field_or_kind) or next(of_kind, None)
