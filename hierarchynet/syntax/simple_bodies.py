"""Reads bodies of one statement, or none."""

import re

from tree_sitter import Node

from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.statements import statements_of

_FIELD = re.compile(r"(?:this\.)?(?!\d|(?:true|false|null|this)$)([\w$]+)")
_MAX_BYTES = 400  # which also bounds the statement's nesting


def is_empty(member: Member) -> bool:
    """Whether it is a method with no result, and nothing between its braces."""
    is_whole = len(member.body) == 1 and member.body[0].type == "block"
    return is_whole and member.return_type == "void" and not statements_of(member.body[0])


def only_statement(member: Member) -> Node | None:
    """None unless the body is one short, well-formed statement."""
    if len(member.body) != 1 or member.body[0].has_error:
        return None
    match statements_of(member.body[0]):
        case [statement] if statement.end_byte - statement.start_byte <= _MAX_BYTES:
            return statement
    return None


def returned_value(member: Member) -> Node | None:
    statement = only_statement(member)
    if statement is None or statement.type != "return_statement":
        return None
    return next(iter(statements_of(statement)), None)


def stored_parameter(member: Member) -> tuple[str, str] | None:
    """The field and the parameter, if all that a body does is to assign one to the other."""
    match _plain_statements(member):
        case [statement] if statement.type == "expression_statement":
            assignment = statements_of(statement)[0]
        case _:
            return None
    if text_of(assignment.child_by_field_name("operator")) != "=":
        return None
    field = _field_named(assignment.child_by_field_name("left"), member)
    value = text_of(assignment.child_by_field_name("right"))
    return (field, value) if field and [tag.name for tag in member.param_tags] == [value] else None


def accessed_field(member: Member) -> str | None:
    """The field that a plain getter returns, or that a plain setter assigns."""
    if member.is_constructor:
        return None
    if stored := stored_parameter(member):
        return stored[0]
    return None if member.param_tags else _field_named(returned_value(member), member)


def _field_named(expression: Node | None, member: Member) -> str | None:
    """The field that `x` or `this.x` names, in a body that declares no variable."""
    found = _FIELD.fullmatch(code := text_of(expression))
    is_parameter = any(tag.name == code for tag in member.param_tags)
    return found[1] if found and not is_parameter else None


def _plain_statements(member: Member) -> list[Node]:
    """Those of a well-formed body, without the `return this` that ends a fluent method."""
    if len(member.body) != 1 or member.body[0].has_error:
        return []
    statements = statements_of(member.body[0])
    is_fluent = len(statements) == 2 and text_of(statements[1]) == "return this;"
    return statements[:1] if is_fluent else statements
