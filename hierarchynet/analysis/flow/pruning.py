"""Prunes a member's syntax tree to the HCR's nodes, and marks the subtrees of Table 4."""

from collections.abc import Iterable, Iterator
from itertools import chain

import tree_sitter

from hierarchynet.analysis.flow.tree import SPLICED, Role, Syntax
from hierarchynet.syntax.declarations import ANNOTATIONS, TYPES
from hierarchynet.syntax.members import MEMBERS, Member
from hierarchynet.syntax.parsing import COMMENTS, text_of
from hierarchynet.text import sub_tokens

MAX_DEPTH = 120

_Part = tuple[tree_sitter.Node, str | None]  # a child, and its field's name


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _names("block constructor_body")
_UNWRAPPED = _names("""parenthesized_expression expression_statement switch_block ERROR
    enum_body_declarations""")
_COMPOUND = _names("""if_statement while_statement do_statement for_statement try_statement
    enhanced_for_statement try_with_resources_statement catch_clause finally_clause
    switch_expression switch_block_statement_group switch_rule labeled_statement
    synchronized_statement static_initializer class_body interface_body enum_body
    annotation_type_body""")
_DECLARATIONS = MEMBERS | TYPES
_EXPRESSION_FIELDS = _names("condition update resources")
_EXPRESSION_KINDS = _names("switch_label catch_formal_parameter parenthesized_expression")
_PUNCTUATION = _names('( ) { } [ ] , ; . @ -> : :: " """ else while')
_BRACKETED_TYPES = _names("type_arguments type_parameters")
_WHOLE_TOKENS = _names("integral_type floating_point_type dimensions character_literal")
_NAME_KINDS = {
    "method_invocation": "call_name",
    "formal_parameter": "parameter_name",
    "header": "declared_name",
}


class _Full(Exception):
    """Unwinds the walk once the node or depth limit is reached."""

    trimmed = False


def prune(member: Member, max_nodes: int, mask_strings: bool) -> tuple[Syntax, bool]:
    """Returns the pruned tree, and whether it was cut short."""
    holder = Syntax("", None, 0, 0)
    try:
        _Pruner(max_nodes, mask_strings).add_member(holder, member)
    except _Full:
        return holder.children[0], True
    return holder.children[0], False


def whole_tree(member: Member) -> Syntax:
    """Of a member of any length. It has no sub-tokens, and a node "unread" for what is too deep."""
    holder = Syntax("", None, 0, 0)
    _Pruner(None, mask_strings=False).add_member(holder, member)
    return holder.children[0]


class _Pruner:
    def __init__(self, max_nodes: int | None, mask_strings: bool) -> None:
        self._is_whole = max_nodes is None
        self._room = max_nodes or 0
        self._chained_ifs: list[tuple[Syntax, tree_sitter.Node, int]] = []
        self._mask_strings = mask_strings
        self._whole_subtrees = 0

    def add_member(self, holder: Syntax, member: Member) -> None:
        root = Syntax(member.kind, None, member.start, member.end, Role.STRUCTURE)
        self._attach(holder, root)
        self._add_declaration(root, list(member.header), list(member.body), 0)
        while self._chained_ifs:
            clause, source, depth = self._chained_ifs.pop()
            self._add(clause, source, "alternative", Role.STATEMENT, depth)

    def _add_declaration(
        self, node: Syntax, header: list[tree_sitter.Node], body: list[tree_sitter.Node], depth: int
    ) -> None:
        end = max(part.end_byte for part in header if part.type != ";")
        group = Syntax("header", None, node.start, end, Role.HEADER)
        self._add_subtree(node, group, [(part, None) for part in header], depth)
        for part in body:
            self._add(node, part, "body", Role.STATEMENT, depth + 1)

    def _add(
        self,
        parent: Syntax,
        source: tree_sitter.Node,
        field_name: str | None,
        role: Role | None,
        depth: int,
    ) -> None:
        """Adds `source` under `parent`. With a `role`, it lies outside every subtree so far."""
        kind = source.type
        if kind in COMMENTS or source.is_missing:
            return
        if depth > MAX_DEPTH:
            if not self._is_whole:
                raise _Full
            if source.child_count:
                parent.children.append(Syntax("unread", field_name, *source.byte_range, role))
                return
        if not source.is_named:
            if role is None and kind not in _PUNCTUATION and parent.kind not in _BRACKETED_TYPES:
                self._add_symbol(parent, source)
            return
        if role and (field_name in _EXPRESSION_FIELDS or kind in _EXPRESSION_KINDS):
            role = Role.EXPRESSION
        if kind in _UNWRAPPED:
            for child in source.children:
                self._add(parent, child, field_name, role, depth + 1)
            return
        node = Syntax(kind, field_name, source.start_byte, source.end_byte)
        if kind in _BLOCKS:
            node.kind = "block"
            self._attach(parent, node)
            for child in source.named_children:
                self._add(node, child, None, Role.STATEMENT, depth + 1)
        elif kind in _COMPOUND or kind in _DECLARATIONS:
            if kind == "switch_expression" and role is Role.STATEMENT:
                node.kind = "switch_statement"
            node.role = Role.STRUCTURE
            self._add_compound(parent, node, source, depth)
        else:
            node.role = role
            self._add_simple(parent, node, source, depth)

    def _add_compound(
        self, parent: Syntax, node: Syntax, source: tree_sitter.Node, depth: int
    ) -> None:
        parts = list(_parts(source))
        if node.kind in _DECLARATIONS:
            self._attach(parent, node)
            header = [part for part, name in parts if name != "body"]
            self._add_declaration(node, header, source.children_by_field_name("body"), depth)
            return
        if node.kind == "labeled_statement" or _is_keyword(parts[0][0]):
            self._set_text(node, parts.pop(0)[0])
        self._attach(parent, node)
        if node.kind == "enhanced_for_statement":
            head = [(part, name) for part, name in parts if part.is_named and name != "body"]
            parts = [(part, name) for part, name in parts if name == "body"]
            start, end = head[0][0].start_byte, head[-1][0].end_byte
            group = Syntax("for_each_header", "condition", start, end, Role.EXPRESSION)
            self._add_subtree(node, group, head, depth)
        for part, name in parts:
            if part.type == "else":
                clause = Syntax("else_clause", "alternative", part.start_byte, node.end)
                clause.role = Role.STRUCTURE
                self._set_text(clause, part)
                self._attach(node, clause)
                node = clause
            elif self._is_whole and node.kind == "else_clause" and part.type == "if_statement":
                self._chained_ifs.append((node, part, depth))  # a chain is long, and not deep
            else:
                self._add(node, part, name, Role.STATEMENT, depth + 1)

    def _add_simple(
        self, parent: Syntax, node: Syntax, source: tree_sitter.Node, depth: int
    ) -> None:
        kind = node.kind
        parts: Iterable[_Part] = ()
        if kind == "string_literal":
            if not self._is_whole:
                text = "" if self._mask_strings else text_of(source)
                node.sub_tokens = sub_tokens.of_string(text)
            node.text_start = node.start
        elif kind in ANNOTATIONS:
            self._set_text(node, source.child_by_field_name("name") or source)
        elif kind in _WHOLE_TOKENS or not source.child_count:
            if kind == "identifier" and (node.field_name == "name" or parent.kind == "header"):
                node.kind = _NAME_KINDS.get(parent.kind, kind)
            self._set_text(node, source)
        elif kind == "argument_list" and not source.named_child_count:
            return
        else:
            parts = _operator_chain(source) if kind == "binary_expression" else _parts(source)
            first = next(parts)
            if kind not in SPLICED and _is_keyword(first[0]):
                self._set_text(node, first[0])
            else:
                parts = chain([first], parts)
        if node.role:
            self._add_subtree(parent, node, parts, depth)
            return
        self._attach(parent, node)
        for part, name in parts:
            self._add(node, part, name, None, depth + 1)

    def _add_subtree(
        self,
        parent: Syntax,
        root: Syntax,
        parts: Iterable[_Part],
        depth: int,
    ) -> None:
        """Adds a subtree whole or not at all; only the header and the next one can be clipped."""
        try:
            self._attach(parent, root)
            for part, name in parts:
                self._add(root, part, name, None, depth + 1)
        except _Full as full:
            if not full.trimmed and self._whole_subtrees > 1 and root in parent.children[-1:]:
                parent.children.pop()
            full.trimmed = True
            raise
        self._whole_subtrees += 1

    def _add_symbol(self, parent: Syntax, source: tree_sitter.Node) -> None:
        symbol = source.type
        kind = "keyword" if symbol[0].isalpha() else "operator"
        words = sub_tokens.whole(symbol)
        self._attach(parent, Syntax(kind, None, *source.byte_range, None, symbol, words))

    def _attach(self, parent: Syntax, node: Syntax) -> None:
        if not self._is_whole and (node.role or node.kind not in SPLICED):
            count = len(node.sub_tokens)
            self._room -= 1 + count if count > 1 else 1
            if self._room < 0:
                raise _Full
        parent.children.append(node)

    def _set_text(self, node: Syntax, source: tree_sitter.Node) -> None:
        node.text = text_of(source)
        if not self._is_whole:
            is_name = source.type.endswith("identifier")
            node.sub_tokens = (sub_tokens.of_name if is_name else sub_tokens.of_token)(node.text)
            node.text_start = source.start_byte


def _parts(source: tree_sitter.Node) -> Iterator[_Part]:
    return ((child, source.field_name_for_child(i)) for i, child in enumerate(source.children))


def _operator_chain(source: tree_sitter.Node) -> Iterator[_Part]:
    """Flattens `a + b + c` into one node's children, so that long chains do not nest."""
    operator = text_of(source.child_by_field_name("operator"))
    backwards: list[tree_sitter.Node] = []
    while (
        source.type == "binary_expression"
        and text_of(source.child_by_field_name("operator")) == operator
    ):
        source, *rest = source.children
        backwards += reversed(rest)
    return ((part, None) for part in (source, *reversed(backwards)))


def _is_keyword(source: tree_sitter.Node) -> bool:
    return not source.is_named and source.type.isalpha()
