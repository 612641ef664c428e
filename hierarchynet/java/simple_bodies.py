"""Reads bodies of one statement, or none."""

from tree_sitter import Node

from hierarchynet.java.members import Member
from hierarchynet.java.statements import statements_of

_MAX_BYTES = 400  # which also bounds the statement's nesting


def is_empty(member: Member) -> bool:
    """Whether it is a method with no result, and nothing between its braces."""
    is_whole = len(member.body) == 1 and member.body[0].type == "block"
    return is_whole and member.return_type == "void" and not statements_of(member.body[0])


def only_statement(member: Member) -> Node | None:
    """None unless the body is one short, well-formed statement."""
    if len(member.body) != 1 or member.is_type or member.body[0].has_error:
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
