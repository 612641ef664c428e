"""Finds the overloads of a type that only pass a call on to another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from tree_sitter import Node

from hierarchynet.syntax.members import MEMBERS, Member, members_of
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.simple_bodies import only_statement
from hierarchynet.syntax.statements import statements_of
from hierarchynet.syntax.tag_types import parameters_of


def signature_of(member: Member) -> str:
    """Tells a member from its overloads, wherever it stands and however it is laid out."""
    return f"{member.name}({','.join(''.join(text_of(p).split()) for p in parameters_of(member))})"


def delegating_callers(type_body: Node) -> dict[Node, list[Member]]:
    """For each member, the overloads that do nothing but call it."""
    by_name: defaultdict[str, list[Node]] = defaultdict(list)
    for node in type_body.named_children:
        if node.type in MEMBERS:
            by_name[text_of(node.child_by_field_name("name"))].append(node)
    callers: defaultdict[Node, list[Member]] = defaultdict(list)
    for nodes in by_name.values():
        if len(nodes) > 1:
            for caller, callee in _delegations([each for n in nodes for each in members_of(n)]):
                callers[callee.first_node].append(caller)
    return callers


def _delegations(overloads: Sequence[Member]) -> Iterator[tuple[Member, Member]]:
    """No types are resolved, so the number of arguments must leave one overload to be called."""
    by_count: defaultdict[int, list[Member]] = defaultdict(list)
    variadic: list[Member] = []
    for member in overloads:
        parameters = parameters_of(member)
        is_variadic = bool(parameters) and parameters[-1].type == "spread_parameter"
        (variadic if is_variadic else by_count[len(parameters)]).append(member)
    for caller in overloads:
        if (count := _arguments_passed_on(caller)) is not None:
            others = (each for each in chain(by_count[count], variadic) if each is not caller)
            match list(islice(others, 2)):
                case [callee] if len(parameters_of(callee)) <= count + 1:
                    yield caller, callee


def _arguments_passed_on(member: Member) -> int | None:
    """None unless all that the body does is to call its own name on its own object."""
    if (call := only_statement(member)) is None:
        return None
    if call.type in ("return_statement", "expression_statement"):
        call = next(iter(statements_of(call)), call)
    if (arguments := call.child_by_field_name("arguments")) is None:
        return None
    called = "".join(
        text_of(part) for part in call.children if part.end_byte <= arguments.start_byte
    )
    own = ("this",) if member.is_constructor else (member.name, f"this.{member.name}")
    return len(statements_of(arguments)) if called in own else None
