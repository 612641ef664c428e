"""What a member's own file says of the names in its body: fields, methods and imports."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from tree_sitter import Node

from hierarchynet.analysis.java_types import erased, may_accept, spelled
from hierarchynet.syntax.members import CONSTRUCTORS, Member, members_of
from hierarchynet.syntax.overriding import is_overridable
from hierarchynet.syntax.parsing import ancestors, text_of
from hierarchynet.syntax.tag_types import parameters_of

_BODIES = frozenset({"class_body", "interface_body", "enum_body", "program"})
_MAX_OVERLOADS = 32


class Variable(NamedTuple):
    """A field or a parameter."""

    name: str
    type: str
    is_final: bool = False
    is_private: bool = False
    value: Node | None = None


class Method:
    def __init__(self, member: Member, owner: "Scope | None" = None) -> None:
        self.member, self.owner = member, owner
        nodes = [node for node in parameters_of(member) if node.type != "receiver_parameter"]
        self.parameters = [_parameter(node) for node in nodes]
        self.is_variadic = bool(nodes) and nodes[-1].type == "spread_parameter"

        self.summaries: dict[int, Any] = {}  # by how many more calls deep each may look

    @cached_property
    def is_overridable(self) -> bool:
        return is_overridable(self.member)

    @cached_property
    def result(self) -> str:
        dimensions = (text_of(part) for part in self.member.header if part.type == "dimensions")
        return spelled(self.member.return_type + "".join(dimensions))

    @property
    def written_types(self) -> list[str]:
        """Those of its parameters, each with its package if the source has it."""
        code = "".join(text_of(node) for node in parameters_of(self.member))
        names = ((each.type, erased(each.type).rstrip("[]")) for each in self.parameters)
        return [f"java.util.{e}" if f"java.util.{name}" in code else e for e, name in names]

    def may_take(self, arguments: Sequence[str]) -> bool:
        count = len(self.parameters) - self.is_variadic
        has_room = len(arguments) >= count if self.is_variadic else len(arguments) == count
        pairs = zip(self.parameters[:count], arguments, strict=False)
        return has_room and all(may_accept(each.type, argument) for each, argument in pairs)


class Scope:
    """The body of one type."""

    def __init__(self, body: Node, outer: "Scope | None") -> None:
        self.body, self.outer = body, outer
        declaration = body.parent or body
        self.name = text_of(declaration.child_by_field_name("name"))
        self._fields: dict[str, tuple[Node, Node]] = {}
        self._nodes: defaultdict[str, list[Node]] = defaultdict(list)
        self._methods: dict[str, list[Method]] = {}
        self._variables: dict[str, Variable] = {}
        for components in declaration.children_by_field_name("parameters"):
            for each in map(_parameter, components.named_children):
                self._variables[each.name] = each._replace(is_final=True)
        nodes = body.named_children
        if nodes and nodes[-1].type == "enum_body_declarations":
            nodes += nodes[-1].named_children
        for node in nodes:
            if (kind := node.type) == "method_declaration":
                self._nodes[text_of(node.child_by_field_name("name"))].append(node)
            elif kind in CONSTRUCTORS:
                self._nodes["this"].append(node)
            elif kind in ("field_declaration", "constant_declaration"):
                for declarator in node.children_by_field_name("declarator"):
                    self._fields[text_of(declarator.child_by_field_name("name"))] = node, declarator
            elif kind == "enum_constant":
                name = text_of(node.child_by_field_name("name"))
                self._variables[name] = Variable(name, self.name, is_final=True)

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer

    def field(self, name: str) -> Variable | None:
        if name not in self._variables and name in self._fields:
            node, declarator = self._fields[name]
            words = {w.type for p in node.children if p.type == "modifiers" for w in p.children}
            is_final = "final" in words or node.type == "constant_declaration"
            value = declarator.child_by_field_name("value")
            declared = _type_of(node.child_by_field_name("type"), declarator)
            self._variables[name] = Variable(name, declared, is_final, "private" in words, value)
        return self._variables.get(name)

    def declares(self, name: str) -> bool:
        return name in self._nodes

    def method(self, name: str, arguments: Sequence[str], caller: Member) -> Method | None:
        """The only one that can take such arguments. Constructors have the name "this"."""
        if name not in self._methods:
            nodes = self._nodes.get(name, [])
            members = (
                m for node in nodes if len(nodes) <= _MAX_OVERLOADS for m in members_of(node)
            )
            self._methods[name] = [Method(member, self) for member in members]
        fitting = [each for each in self._methods[name] if each.may_take(arguments)]
        wanted = [erased(argument) for argument in arguments]
        same = [m for m in fitting if [erased(each.type) for each in m.parameters] == wanted]
        if not same and "" in wanted and name == "this":  # a constructor cannot call itself
            fitting = [each for each in fitting if each.member.start != caller.start]
        fitting = same or fitting
        return fitting[0] if len(fitting) == 1 else None


class File:
    def __init__(self, root: Node) -> None:
        self.root = root
        self._scopes: dict[Node, Scope] = {}

    def scope_of(self, enclosing: Sequence[Node]) -> Scope:
        """Takes the nodes around a member, the innermost first."""
        scope = None
        for node in reversed(enclosing):
            if node.type in _BODIES or scope is None:
                if node not in self._scopes:
                    self._scopes[node] = Scope(node, scope)
                scope = self._scopes[node]
        assert scope is not None
        return scope

    @cached_property
    def imports(self) -> dict[str, list[str]]:
        """The packages or types from which each name is imported. `*` is a name too."""
        found = defaultdict(list)
        for node in self.root.named_children:
            if node.type == "import_declaration":
                owner, _, name = text_of(node).rstrip("; ").split()[-1].rpartition(".")
                found[name].append(owner)
        return dict(found)


_file = lru_cache(maxsize=3)(File)  # the member's, and those of checks that it calls


def forget_files() -> None:
    _file.cache_clear()


def surroundings_of(member: Member) -> tuple[File, Scope]:
    enclosing = list(ancestors(member.first_node.parent or member.first_node))
    file = _file(enclosing[-1])
    return file, file.scope_of(enclosing)


def _parameter(node: Node) -> Variable:
    if node.type != "spread_parameter":
        name = text_of(node.child_by_field_name("name"))
        return Variable(name, _type_of(node.child_by_field_name("type"), node))
    element = next(part for part in node.named_children if part.type != "modifiers")
    return Variable(text_of(node.children[-1]), spelled(text_of(element)) + "[]")


def _type_of(written: Node | None, declarator: Node) -> str:
    return spelled(text_of(written) + text_of(declarator.child_by_field_name("dimensions")))
