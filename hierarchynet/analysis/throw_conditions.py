"""Says when a member throws an exception, where its syntax leaves no doubt."""

import re
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.analysis.conditions import (
    MAX_CLAUSES,
    Cases,
    Unsayable,
    both,
    cases_of,
    part_of,
    worded,
)
from hierarchynet.analysis.steady_values import SteadyValues
from hierarchynet.analysis.thrown import (
    JDK_UNCHECKED,
    TRIES,
    plainly_thrown,
    simple_name,
    thrown_type,
)
from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of, unqualified
from hierarchynet.syntax.statements import always_leaves, run_now, statements_of

ALWAYS = "always"
_CALLS = frozenset(
    {"method_invocation", "object_creation_expression", "explicit_constructor_invocation"}
)
_NULL_TESTS = re.compile(r"(?:[\s()|]|[\w$.]++\s*==\s*null\b|null\s*==\s*[\w$.]++)*+")


class _Step(NamedTuple):
    """A condition that has the value `holds` on the way to a throw."""

    condition: Node | None  # None if it is not one expression
    holds: bool
    is_check: bool = False  # the other way only leads to another exception


def throw_condition(member: Member, tag: Tag) -> str | None:
    """Returns the line for a `@throws` tag, such as "if `size` is negative", or None."""
    if tag.kind != "throws" or len(member.body) != 1 or member.body[0].has_error:
        return None
    body, exception = member.body[0], unqualified(tag.name)
    if not any(plainly_thrown(member.body)):  # much quicker than a walk of every node
        return None
    nodes = list(run_now(body, {"throw_statement"}))
    thrown = {node: _thrown_name(node) for node in nodes if node.type == "throw_statement"}
    throws = [node for node, name in thrown.items() if name == exception]
    if not 0 < len(throws) <= MAX_CLAUSES or "" in thrown.values():
        return None
    if len({text_of(thrown_type(throw)) for throw in throws}) > 1:
        return None  # two packages may each have one of that name
    if statements_of(body) == throws:
        return ALWAYS
    is_checked = tag in member.declared_tags and exception not in JDK_UNCHECKED
    if is_checked and any(node.type in _CALLS for node in nodes):
        return None  # a call may be why it is declared
    values = SteadyValues(member, member.body)
    try:
        paths = (list(_path(throw, body, exception)) for throw in throws)
        return "if " + worded([case for path in paths for case in _cases(path, values)])
    except Unsayable:
        return None


def _cases(path: list[_Step], values: SteadyValues) -> Cases:
    """As Javadoc's custom is, a check for an unrelated fault that comes first goes unsaid."""
    said: list[Cases] = []
    names: set[str] = set()
    for condition, holds, is_check in path:
        if condition is None:
            if not said:
                raise Unsayable
            continue
        own = values.variables_in(condition)
        is_unrelated = names.isdisjoint(own) or _NULL_TESTS.fullmatch(text_of(condition))
        if not (is_check and said and is_unrelated):
            said.append(cases_of(condition, holds, values))
            names |= own
    if not said:
        raise Unsayable
    return reduce(both, reversed(said))


def _path(throw: Node, body: Node, exception: str) -> Iterator[_Step]:
    """Yields the last step first."""
    node = throw
    while node != body and (parent := node.parent):
        if parent.type in ("block", "constructor_body"):
            statements = statements_of(parent)
            for earlier in reversed(statements[: statements.index(node)]):
                yield from _past(earlier, exception)
        elif parent.type == "if_statement":
            if node == parent.child_by_field_name("consequence"):
                yield _Step(part_of(parent, "condition"), True)
            else:
                yield from _past_branch(parent, exception)
        elif parent.type != "synchronized_statement" and not _is_plain_try(parent):
            raise Unsayable
        node = parent


def _past(statement: Node, exception: str) -> Iterator[_Step]:
    """What it takes to get past an earlier statement."""
    is_guard = statement.type == "if_statement" and not statement.child_by_field_name("alternative")
    if is_guard and always_leaves(part_of(statement, "consequence")):
        yield from _past_branch(statement, exception)
    elif "return" in (exits := _exits(statement)):
        raise Unsayable
    elif exits - {exception}:
        yield _Step(None, False, is_check=True)


def _past_branch(statement: Node, exception: str) -> Iterator[_Step]:
    """A branch that only throws `exception` is a case of its own."""
    branch = part_of(statement, "consequence")
    exits = _exits(branch) if always_leaves(branch) else {"return"}
    if exits != {exception}:
        yield _Step(part_of(statement, "condition"), False, is_check="return" not in exits)


def _is_plain_try(statement: Node) -> bool:
    """Whether it lets every exception through."""
    clauses = [part for part in statement.children if part.type.endswith("_clause")]
    return statement.type in TRIES and not any(
        clause.type == "catch_clause" or _exits(clause) for clause in clauses
    )


def _exits(statement: Node) -> set[str]:
    """The exceptions that it throws, and "return" if it may return."""
    return {
        "return" if node.type == "return_statement" else _thrown_name(node)
        for node in run_now(statement)
        if node.type in ("return_statement", "throw_statement")
    }


def _thrown_name(throw: Node) -> str:
    """Empty unless it is a `throw new`."""
    return simple_name(thrown_type(throw))
