"""Resolves a body's names and calls, and gives its expressions the types that its file shows."""

from typing import NamedTuple

from hierarchynet.analysis import library, preconditions
from hierarchynet.analysis.elsewhere import Callee, Elsewhere
from hierarchynet.analysis.flow.tree import Syntax
from hierarchynet.analysis.graph import Graph
from hierarchynet.analysis.java_types import element_of, erased, promoted, spelled
from hierarchynet.analysis.preconditions import Precondition
from hierarchynet.analysis.surroundings import Method, Scope, Variable, surroundings_of
from hierarchynet.project.view import FileView

TESTS = frozenset("== != < <= > >= && || !".split())
_LITERALS = {"string_literal": "String", "character_literal": "char", "null_literal": "null"}
_LITERALS |= dict.fromkeys(("true", "false", "instanceof_expression"), "boolean")


class Target(NamedTuple):
    """What is known of one call."""

    name: str
    owner: str  # the receiver's type, or the class of a static method
    method: Method | None = None
    precondition: Precondition | None = None
    callee: Callee = Callee()


def literal_type(kind: str, text: str) -> str:
    """Empty for what is no literal."""
    if kind.endswith("integer_literal"):
        return "long" if text[-1:] in "lL" else "int"
    if kind.endswith("floating_point_literal"):
        return "float" if text[-1:] in "fF" else "double"
    return _LITERALS.get(kind, "")


def arguments_of(call: Syntax) -> list[Syntax]:
    if (arguments := call.child("arguments")) is None:
        return []
    return [arguments] if arguments.kind == "unread" else arguments.children


class Names:
    def __init__(self, graph: Graph, view: FileView | None) -> None:
        self._graph = graph
        self.file, self.scope = surroundings_of(graph.member)
        self._elsewhere = Elsewhere(view, self.file) if view else None
        self._types: dict[Syntax, str] = {}
        self._targets: dict[Syntax, Target] = {}

    def field(self, node: Syntax) -> Variable | None:
        """Takes a name that is no local, or a field access."""
        if node.kind == "identifier":
            return next(filter(None, (s.field(node.text) for s in self.scope.outwards())), None)
        owner, name = node.child("object"), node.child("field")
        scope = self._scope_of(owner) if owner else None
        return scope.field(name.text) if scope and name else None

    def class_named(self, node: Syntax) -> str:
        """The class that an expression names, by Java's custom of capitals; otherwise empty."""
        last = node.child("field") if node.kind == "field_access" else node
        if last is None or last.kind != "identifier" or node.local or not last.text[:1].isupper():
            return ""
        if last.text.isupper() or last.text == "NaN" or self.field(node):
            return ""
        return node.text or spelled(self._graph.text(node))

    def written(self, node: Syntax | None) -> str:
        return spelled(self._graph.text(node))

    def type_of(self, node: Syntax | None) -> str:
        if node is None:
            return ""
        node = node.local or node
        if (known := self._types.get(node)) is None:
            self._types[node] = ""  # `var a = a` does not compile, but it parses
            known = self._types[node] = self._declared(node) if node.local else self._type(node)
        return known

    def target_of(self, call: Syntax) -> Target:
        if (known := self._targets.get(call)) is None:
            known = self._targets[call] = self._target(call)
        return known

    def _declared(self, name: Syntax) -> str:
        holder = name.holder or name
        if holder.kind == "instanceof_expression":
            return self.written(holder.child("right"))
        if holder.kind in ("spread_parameter", "type_pattern", "record_pattern_component"):
            written = next(part for part in holder.children if part.kind != "modifiers")
            return self.written(written) + "[]" * (holder.kind == "spread_parameter")
        declared = self.written((holder.holder or holder).child("type"))
        if declared != "var":
            return declared and declared + self.written(holder.child("dimensions"))
        value = self.type_of(holder.child("value"))
        return element_of(value) if holder.kind == "for_each_header" else value

    def _type(self, node: Syntax) -> str:
        match node.kind:
            case "identifier" | "field_access":
                if field := self.field(node):
                    return field.type
                if owner := node.child("object"):
                    name = node.children[-1].text
                    if name == "length" and self.type_of(owner).endswith("[]"):
                        return "int"
                    if limit := library.type_of_limit(owner.text, name):
                        return limit
                if self._elsewhere and not self.class_named(node):
                    return self._elsewhere.field_type(node)
            case "method_invocation":
                return self._result(node)
            case "binary_expression" | "unary_expression":
                if (operator := node.operator) in TESTS:
                    return "boolean"
                types = [self.type_of(each) for each in node.operands]
                if operator == "+" and "String" in types:
                    return "String"
                return promoted(*types[: 1 if operator in ("<<", ">>", ">>>") else None])
            case "assignment_expression" | "update_expression":
                return self.type_of(node.operands[0])
            case "cast_expression" | "object_creation_expression":
                return self.written(node.child("type"))
            case "array_creation_expression":
                sizes = (each for each in node.children if each.field_name == "dimensions")
                depth = sum(each.text.count("[") or 1 for each in sizes)
                return self.written(node.child("type")) + "[]" * depth
            case "array_access":
                return element_of(self.type_of(node.child("array")))
            case "ternary_expression":
                types = [self.type_of(node.child(each)) for each in ("consequence", "alternative")]
                return types[0] if types[0] == types[1] else promoted(*types)
            case "this":
                return self.scope.name
        return literal_type(node.kind, node.text)

    def _result(self, call: Syntax) -> str:
        target = self.target_of(call)
        if target.precondition:
            return self.type_of(arguments_of(call)[0])
        if target.owner == "Math" and target.name in ("min", "max", "abs"):
            return promoted(*map(self.type_of, arguments_of(call)))
        if target.method and not (result := target.method.result).isupper():
            return result
        return library.result_in_jdk(target.owner, target.name) or target.callee.result

    def _scope_of(self, receiver: Syntax) -> Scope | None:
        if receiver.kind == "this":
            return self.scope
        name = erased(self.type_of(receiver)) or (receiver.kind == "identifier" and receiver.text)
        return next((each for each in self.scope.outwards() if name and each.name == name), None)

    def _target(self, call: Syntax) -> Target:
        receiver, scope = call.child("object"), None
        if call.kind == "object_creation_expression":
            name, owner = "new", self.type_of(call)
            scope = self.scope if erased(owner) == self.scope.name else None
        elif call.kind == "explicit_constructor_invocation":
            name, owner = self._graph.text(call.child("constructor")), ""
            scope = self.scope if name == "this" else None
        else:
            name = named.text if (named := call.child("name")) else ""
            owner = self.class_named(receiver) or self.type_of(receiver) if receiver else ""
            if receiver is None:
                scope = next((s for s in self.scope.outwards() if s.declares(name)), None)
            elif not any(part.kind == "super" for part in call.children):
                scope = self._scope_of(receiver)
        arguments = arguments_of(call)
        if scope:
            types = [self.type_of(each) for each in arguments]
            if method := scope.method("this" if name == "new" else name, types, self._graph.member):
                return Target(name, owner, method)
        elif name in preconditions.NAMES and (owner or not receiver):
            check = preconditions.precondition_of(owner, name, self.file.imports)
            if check and len(arguments) >= check.arity:
                return Target(name, owner, precondition=check)
        if self._elsewhere and library.effect_in_jdk(owner, name, bool(arguments)) is None:
            callee = self._elsewhere.callee(call)
            return Target(name, owner, callee.method, None, callee)
        return Target(name, owner)
