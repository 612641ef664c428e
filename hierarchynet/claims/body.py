"""A glance at a body: what it does with a parameter, and whether it calls anything."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.analysis.findings import Findings
from hierarchynet.analysis.prover import findings_of
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import ancestors, text_of

_CHECK = re.compile(
    r"(?i)check|requir|valid|assert|ensure|verify|precondition|not(?:null|empty|blank)"
)
_CALLEE = re.compile(r"(?<![\w.])[\w.]++(?=\()")
_CALL = re.compile(
    rb"(?<![\w$])(?!(?:if|for|while|switch|catch|return|synchronized)\b)[\w$]++\s*\("
    rb"|>\s*\("
)
_NO_USES = ("field", "name")
_COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">="})
_STRAIGHT = frozenset(
    """argument_list array_access array_creation_expression assignment_expression binary_expression
    cast_expression dimensions_expr explicit_constructor_invocation expression_statement
    field_access local_variable_declaration method_invocation object_creation_expression
    parenthesized_expression return_statement unary_expression variable_declarator""".split()
)
_INERT = frozenset(
    {"line_comment", "block_comment", "string_fragment", "multiline_string_fragment"}
)


class Role(Enum):
    TESTED = auto()
    DEREFERENCED = auto()
    CHECKED = auto()  # passed to what looks like a check
    STORED = auto()  # in a field, as it is
    REPORTED = auto()  # inside a `throw`
    OTHER = auto()  # which may well throw


class Use(NamedTuple):
    role: Role
    node: Node

    @property
    def is_measured(self) -> bool:
        """Whether only its size is read."""
        return text_of(self.node.parent).endswith((".length", ".length()", ".size()", ".isEmpty()"))


class Body:
    def __init__(self, document: ProjectDocument, member: Member) -> None:
        self.document, self.member, self.node = document, member, member.body[0]
        self.text = document.source[self.node.start_byte : self.node.end_byte]

    @cached_property
    def findings(self) -> Findings:
        """Other files are consulted only for what looks like a check of theirs."""
        calls = (each for each in _CALLEE.findall(text_of(self.node)) if each[0].isupper())
        asks = any(
            _CHECK.search(e) and not e.startswith("Objects.") and "_" not in e for e in calls
        )
        return findings_of(self.member, self.document.view if asks else None)

    @cached_property
    def may_refuse(self) -> bool:
        """Whether it has a `throw`, or what looks like a check."""
        return b"throw " in self.text or any(
            map(_CHECK.search, _CALLEE.findall(text_of(self.node)))
        )

    def uses(self, name: str) -> Iterator[Use]:
        """In the order of the source."""
        for node in self._nodes(re.compile(re.escape(name.encode()) + rb"(?![\w$])")):
            parent = node.parent
            is_name = node.type == "identifier" and text_of(node) == name
            if is_name and parent and node not in map(parent.child_by_field_name, _NO_USES):
                yield Use(_role(node, parent), node)

    def calls(self) -> Iterator[Node]:
        """The first token of each call that is not part of a `throw`."""
        for node in self._nodes(_CALL):
            if node.type not in _INERT and not _is_in_throw(node):
                yield node

    def first_dereference(self, name: str) -> Node | None:
        """Its first use, if that fails for null in every call that gets past the checks."""
        use = next(self.uses(name), None)
        if use is None or use.role is not Role.DEREFERENCED:
            return None
        if re.search(rb"\breturn\b[^;]*;", self.text[: use.node.start_byte - self.node.start_byte]):
            return None
        inner = use.node
        for outer in ancestors(use.node.parent):
            if outer == self.node:
                return use.node.parent
            is_test = inner in map(outer.child_by_field_name, ("condition", "value"))
            is_lazy = text_of(outer.child_by_field_name("operator")) in ("&&", "||")
            if not (outer.type in _STRAIGHT or is_test) or (is_lazy and inner != outer.children[0]):
                return None
            inner = outer
        return None

    def replacement_of_null(self, name: str) -> Node | None:
        """The statement `if (name == null) name = …`, if that is its first use."""
        use = next(self.uses(name), None)
        statements = (each for each in ancestors(use and use.node) if each.parent == self.node)
        statement, name = next(statements, None), re.escape(name)
        pattern = rf"if ?\({name} == null(?: \|\| [^;{{&]*)?\)[\s{{]*{name} = (?!null)"
        return statement if re.match(pattern, text_of(statement)) else None

    def _nodes(self, pattern: re.Pattern[bytes]) -> Iterator[Node]:
        for found in pattern.finditer(self.text):
            start = self.node.start_byte + found.start()
            if node := self.node.descendant_for_byte_range(start, start + 1):
                yield node


def callee_of(argument: Node) -> str:
    """Such as `Objects.requireNonNull`; empty if the node is no argument of a method."""
    arguments = argument.parent
    if arguments is None or arguments.type != "argument_list" or arguments.parent is None:
        return ""
    parts = map(arguments.parent.child_by_field_name, ("object", "name"))
    return ".".join(text_of(each) for each in parts if each)


def _role(node: Node, parent: Node) -> Role:
    if _is_in_throw(node):
        return Role.REPORTED
    if node in map(parent.child_by_field_name, ("object", "array")):
        return Role.DEREFERENCED
    if parent.type == "enhanced_for_statement":
        return Role.DEREFERENCED
    operator = text_of(parent.child_by_field_name("operator"))
    if operator in _COMPARISONS:
        return Role.TESTED
    if operator == "=" and node == parent.child_by_field_name("right"):
        target = parent.child_by_field_name("left")
        return Role.STORED if target and target.type == "field_access" else Role.OTHER
    return Role.CHECKED if _CHECK.search(callee_of(node)) else Role.OTHER


def _is_in_throw(node: Node) -> bool:
    statement = next((e for e in ancestors(node) if e.type.endswith("_statement")), node)
    return statement.type == "throw_statement"
