"""Tells which literals of a member's body no line may repeat."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from tree_sitter import Node

from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.text.secrets import may_repeat_number, may_repeat_string
from hierarchynet.text.words import split_identifier

_LONG_NUMBER = re.compile(r"-?\d[\w.]{2,}[\da-fA-F][lL]?")  # a shorter one is a size or an index
_ACCOUNT = re.compile(r"(?i)user|account")


class SecretLiterals:
    """A value can travel through locals, so a secret's name anywhere in the member counts."""

    def __init__(self, member: Member, names: Iterable[str] = ()) -> None:
        """`names` are of other places that its values go, such as an overload's parameters."""
        self._member, self._other_names = member, set(names)

    def hides(self, literal: str, *holders: str) -> bool:
        """`literal` is as Java spells it. `holders` name the constant that has it, if one does."""
        if literal.startswith('"'):
            value = literal.strip('"').strip() if literal.startswith('"""') else literal[1:-1]
            names = *holders, *self._marks
            return literal in self._logins or not may_repeat_string(value, names)
        is_marked = not may_repeat_number(holders)
        return is_marked or bool(_LONG_NUMBER.fullmatch(literal) and self._marks)

    def are_quoted_in(self, code: str) -> bool:
        return any(map(self.hides, re.findall(r'"(?:\\.|[^"\\])*"|\b\d[\w.]*', code)))

    @cached_property
    def words(self) -> frozenset[str]:
        """Those that the network could copy from a secret. A message's own words are none."""
        literals = (text_of(each) for each in self._nodes if each.type.endswith("_literal"))
        hidden = (each for each in literals if self._marks or " " not in each)
        words = {word for each in filter(self.hides, hidden) for word in split_identifier(each)}
        return frozenset(words.difference(*map(split_identifier, self._names)))

    @cached_property
    def _nodes(self) -> list[Node]:
        nodes = [*self._member.header, *self._member.body]
        for node in nodes:
            nodes += node.named_children
        return nodes

    @cached_property
    def _names(self) -> set[str]:
        names = {text_of(each) for each in self._nodes if each.type.endswith("identifier")}
        return names | {self._member.owner} | self._other_names

    @cached_property
    def _marks(self) -> list[str]:
        return [name for name in self._names if not may_repeat_number([name])]

    @cached_property
    def _logins(self) -> set[str]:
        lists = (each for each in self._nodes if each.type == "argument_list")
        return {text for each in lists for text in _after_a_name(each)}


def _after_a_name(arguments: Node) -> Iterator[str]:
    """A string that follows another, or a user, may be the password: `connect("ann", "x")`."""
    is_named = False
    for each in arguments.named_children:
        is_string = each.type == "string_literal"
        if is_string and is_named and re.search(r"\w", text_of(each)):
            yield text_of(each)
        is_named |= is_string or (
            each.type == "identifier" and bool(_ACCOUNT.search(text_of(each)))
        )
