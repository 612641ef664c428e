"""Works out the value of an expression from what its reads and calls gave."""

import re
from dataclasses import replace
from functools import reduce

from hierarchynet.analysis.flow.tree import Syntax
from hierarchynet.analysis.graph import Graph
from hierarchynet.analysis.java_types import PRIMITIVES, UNBOXED, element_of, erased, promoted
from hierarchynet.analysis.library import type_of_limit
from hierarchynet.analysis.logic import all_of, any_of, choose, compare, negate
from hierarchynet.analysis.names import TESTS, Names, literal_type
from hierarchynet.analysis.state import ITEMS, State
from hierarchynet.analysis.surroundings import Variable
from hierarchynet.analysis.values import (
    THIS,
    Cast,
    Constant,
    Counter,
    Element,
    Field,
    InstanceOf,
    Item,
    Lambda,
    MethodReference,
    NamedConstant,
    New,
    Operation,
    Parameter,
    This,
    TypeName,
    Value,
    bounded,
    new_serial,
    unknown,
)
from hierarchynet.syntax.parsing import text_of

_MAX_OPERANDS = 40
_EMPTY = re.compile(
    r'""|\{\s*\}|new [\w.]+\[0\]|(?:Collections\.empty\w+|(?:List|Set|Map)\.of)\(\)'
)


def converted(value: Value, declared: str) -> Value:
    """The value as a variable of that type holds it."""
    if value.type == declared or not declared:
        return value
    ours, theirs = UNBOXED.get(value.type, value.type), UNBOXED.get(declared, declared)
    if theirs not in PRIMITIVES:
        return value if value.type else replace(value, type=declared)
    if ours not in PRIMITIVES or ours == theirs:
        return value if value.type == "null" else replace(value, type=declared)
    if isinstance(value, Constant) and ours == "int" and len(value.text) < 3 and theirs != "char":
        return replace(value, type=declared)
    return Cast(theirs, value, span=value.span, type=declared)


class Evaluation:
    """Each read and call is put in `results` when it runs. All else is made from them on demand."""

    def __init__(self, graph: Graph, names: Names) -> None:
        self.graph, self.names = graph, names
        self.results: dict[Syntax, Value] = {}
        self.values: dict[tuple[int, int], Value] = {}
        self._settled: dict[Syntax, Value] = {}
        self.may_set_finals = graph.member.is_constructor

    def value(self, node: Syntax | None) -> Value:
        if node is None:
            return unknown()
        value = self._settled.get(node) or self.results.get(node) or self._made(node)
        self.values[node.start, node.end] = value
        return value

    def settle(self, test: Syntax, outcome: Value | None) -> None:
        """Where the path decides a test, the operands that it skips have no values."""
        if outcome:
            self._settled[test] = outcome
        else:
            self._settled.pop(test, None)

    def read(self, node: Syntax, state: State) -> Value:
        span = node.start, node.end
        if node.local:
            value = state.locals.get(node.local) or unknown(node.text, span)
            if type(value) is Parameter and value.name == node.text:
                return Parameter(value.name, span=span, type=value.type)
            return value
        declared = self.names.type_of(node)
        if node.kind == "array_access":
            array, index = self.value(node.child("array")), self.value(node.child("index"))
            moment = state.moment_of(ITEMS)
            return element_at(array, index, moment) or Item(
                array, index, moment, span=span, type=declared
            )
        if named := self.names.class_named(node):
            return TypeName(named, span=span)
        owner, name = self.owner_of(node), node.last_word
        if name == "length" and owner.type.endswith("[]"):
            return Field(owner, name, span=span, type="int")
        field = self.names.field(node)
        is_fixed = field is not None and field.is_final and not self._may_be_unset(field)
        if (name.isupper() or name == "NaN") and isinstance(owner, This | TypeName):
            of = owner.name if isinstance(owner, TypeName) else ""
            if field and is_fixed:
                literal, is_empty = _literal_of(field), bool(_EMPTY.fullmatch(text_of(field.value)))
                return NamedConstant(
                    of, name, literal, field.is_private, 0, is_empty, span=span, type=declared
                )
            if field is None and name not in state.stored:
                moment = 0 if type_of_limit(of, name) else -abs(state.field_moment)
                return NamedConstant(of, name, moment=moment, span=span, type=declared)
        if is_fixed:
            return Field(owner, name, span=span, type=declared)
        return state.read(owner, name, span, declared)

    def owner_of(self, field: Syntax) -> Value:
        return THIS if field.kind == "identifier" else self.value(field.child("object"))

    def _may_be_unset(self, field: Variable) -> bool:
        return self.may_set_finals and field.value is None and not field.name.isupper()

    def _made(self, node: Syntax) -> Value:
        span, declared, kind = node.span, self.names.type_of(node), node.kind
        match kind:
            case "binary_expression":
                return self._binary(node, declared)
            case "unary_expression":
                operator, operand = node.operator, self.value(node.child("operand"))
                if operator == "!":
                    return negate(operand)
                if operator == "-" and isinstance(operand, Constant) and operand.text[0].isdigit():
                    return Constant("-" + operand.text, span=span, type=operand.type)
                return Operation(operator, (operand,), span=span, type=declared)
            case "ternary_expression":
                then, otherwise = (
                    self.value(node.child(f)) for f in ("consequence", "alternative")
                )
                if declared in PRIMITIVES:
                    then, otherwise = converted(then, declared), converted(otherwise, declared)
                return choose(self.value(node.child("condition")), then, otherwise)
            case "cast_expression":
                operand = self.value(node.child("value"))
                if declared not in PRIMITIVES:
                    return replace(operand, type=declared)
                if operand.type in PRIMITIVES:
                    return converted(operand, declared)
                return Cast(declared, operand, span=span, type=declared)
            case "instanceof_expression":
                operand = self.value(node.child("left"))
                if tested := self.names.written(node.child("right")):
                    return InstanceOf(operand, erased(tested), span=span, type="boolean")
            case "this" | "super":
                return This(kind == "super", span=span, type=declared)
            case "array_creation_expression" | "array_initializer":
                return self._array(node, declared)
            case "lambda_expression":
                return self._lambda(node)
            case "method_reference":
                first, last = node.children[0], node.children[-1]
                is_type = "type" in first.kind
                owner = (
                    TypeName(erased(self.names.written(first))) if is_type else self.value(first)
                )
                return MethodReference(owner, last.text, span=span)
            case "string_literal" | "class_literal":
                return Constant(self.graph.text(node), span=span, type=declared or "Class")
            case _ if literal_type(kind, node.text):
                return Constant(node.text, span=span, type=declared)
        return unknown(span=span, type=declared)

    def _binary(self, node: Syntax, declared: str) -> Value:
        operator, span, parts = node.operator, node.span, node.operands
        if len(parts) > _MAX_OPERANDS:
            return unknown(span=span, type=declared)
        operands = [self.value(each) for each in parts]
        if operator in ("&&", "||"):
            return bounded((all_of if operator == "&&" else any_of)(operands))
        if operator in TESTS:
            return reduce(lambda left, right: compare(left, operator, right, span), operands)
        types = [self.names.type_of(each) for each in parts]
        if operator == "+" and "String" in types:
            if (first := types.index("String")) > 1:  # in `1 + 2 + ""` the numbers are added first
                head = Operation(
                    "+", tuple(operands[:first]), span=span, type=promoted(*types[:first])
                )
                operands[:first] = [head]
            operator = "concat"
        return Operation(operator, tuple(operands), span=span, type=declared)

    def _array(self, node: Syntax, declared: str) -> Value:
        listed = node if node.kind == "array_initializer" else node.child("value")
        sizes = (each.children[-1] for each in node.children if each.kind == "dimensions_expr")
        items = tuple(map(self.value, listed.children)) if listed else None
        arguments = tuple(map(self.value, sizes))
        name = erased(declared) or "[]"
        return New(name, arguments, new_serial(), items, span=node.span, type=declared)

    def _lambda(self, node: Syntax) -> Value:
        listed, body = node.children[0], node.children[-1]
        names = (each.child("name") or each for each in listed.children)
        parameters = (listed.text,) if listed.kind == "identifier" else tuple(n.text for n in names)
        result = None if body.kind == "block" else bounded(self.value(body))
        return Lambda(parameters, result, node.start, span=node.span)


def element_at(collection: Value, index: Value, moment: int) -> Element | None:
    """The loop's element, if the index is the counter of a loop over that collection."""
    if isinstance(index, Counter) and (index.loop.over, index.loop.moment) == (collection, moment):
        return Element(index.loop, span=index.span, type=element_of(collection.type))
    return None


def _literal_of(field: Variable) -> Constant | None:
    if (node := field.value) is None:
        return None
    is_negative = node.type == "unary_expression" and node.children[0].type == "-"
    literal = node.children[-1] if is_negative else node
    if literal.type == "instanceof_expression" or not literal_type(literal.type, text_of(literal)):
        return None
    return Constant("-" * is_negative + text_of(literal), type=field.type)
