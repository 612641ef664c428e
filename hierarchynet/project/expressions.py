"""Gives expressions their types, as far as declarations show them without inference."""

from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.project.calls import bare_call, constructor_call, method_call
from hierarchynet.project.java_types import (
    UNKNOWN,
    Array,
    Declared,
    Primitive,
    Type,
    Wildcard,
    array_of,
    as_supertype,
    erasure,
    seen_from,
    substituted,
    upper_bounds,
    variables_in,
)
from hierarchynet.project.local_names import Local
from hierarchynet.project.operators import (
    LITERALS,
    binary_type,
    conditional_type,
    literal_type,
    promoted,
)
from hierarchynet.project.overloads import Argument, Call, Function
from hierarchynet.project.places import Place, Places, variable_named
from hierarchynet.project.scopes import Field, Scope, member_type
from hierarchynet.project.type_names import child_of, dimensions_of, read_type_name
from hierarchynet.syntax.parsing import COMMENTS, text_of

CALLS = (
    "method_invocation",
    "object_creation_expression",
    "explicit_constructor_invocation",
    "enum_constant",
)
_OPERANDS = {
    "field_access": ("object",),
    "method_invocation": ("object",),
    "array_access": ("array",),
    "assignment_expression": ("left",),
    "binary_expression": ("left", "right"),
    "ternary_expression": ("consequence", "alternative"),
    "unary_expression": ("operand",),
}
_WRAPPERS = ("parenthesized_expression", "update_expression")
_VAR = "var"


class Meaning(NamedTuple):
    """What an expression is. A name may instead be a type's, or the start of a qualified name."""

    type: Type = UNKNOWN
    is_type: bool = False
    package: str = ""
    field: Field | None = None
    call: Call | None = None
    is_function: bool = False


_NOTHING = Meaning()


class Expressions:
    def __init__(self, places: Places) -> None:
        self._places = places
        self._meanings: dict[int, Meaning] = {}

    def meaning_of(self, expression: Node) -> Meaning:
        """Works from the operands up, with a stack, since chains can be thousands long."""
        pending: list[tuple[Node, Scope | None]] = [(expression, None)]
        while pending:
            node, scope = pending.pop()
            if scope is not None:
                self._meanings[node.id] = self._evaluate(node, scope)
            elif node.id not in self._meanings:
                self._meanings[node.id] = _NOTHING  # which ends a cycle, as in `var a = a`
                if scope := self._places.scope_at(node.start_byte):
                    pending.append((node, scope))
                    pending += [(each, None) for each in _operands(node, scope)]
        return self._meanings[expression.id]

    def _known(self, node: Node | None) -> Meaning:
        return self._meanings.get(node.id, _NOTHING) if node else _NOTHING

    def _type(self, node: Node, field: str) -> Type:
        meaning = self._known(node.child_by_field_name(field))
        return UNKNOWN if meaning.is_type else meaning.type

    def _evaluate(self, node: Node, scope: Scope) -> Meaning:
        match node.type:
            case "identifier":
                return self._name(text_of(node), scope)
            case "field_access":
                return self._selection(node, scope)
            case "method_invocation" if not _constructor_keyword(node):
                return self._invocation(node, scope)
            case kind if kind in CALLS:
                return self._construction(node, scope)
            case "lambda_expression" | "method_reference":
                return Meaning(is_function=True)
            case kind if kind in _WRAPPERS:
                inner = self._known(next(iter(_parts(node)), None))
                return Meaning(inner.type, field=inner.field, is_function=inner.is_function)
        return Meaning(self._value_type(node, scope))

    def _value_type(self, node: Node, scope: Scope) -> Type:
        field, world = node.child_by_field_name, scope.file.world
        match node.type:
            case kind if kind in LITERALS:
                return literal_type(node, world)
            case "this" | "super":
                return _self_type(node.type, None, scope)
            case "cast_expression" if len(node.children_by_field_name("type")) == 1:
                return scope.resolve(read_type_name(field("type")))
            case "array_creation_expression":
                return array_of(scope.resolve(read_type_name(field("type"))), dimensions_of(node))
            case "array_access" if isinstance(array := self._type(node, "array"), Array):
                return array.element
            case "assignment_expression":
                return self._type(node, "left")
            case "instanceof_expression":
                return Primitive.BOOLEAN
            case "unary_expression":
                is_not = text_of(field("operator")) == "!"
                return Primitive.BOOLEAN if is_not else promoted(self._type(node, "operand"))
            case "binary_expression":
                left, right = self._type(node, "left"), self._type(node, "right")
                return binary_type(text_of(field("operator")), left, right)
            case "ternary_expression":
                one, other = self._type(node, "consequence"), self._type(node, "alternative")
                return conditional_type(one, other)
            case "class_literal" if isinstance(literal := world.java_lang("Class"), Declared):
                named = scope.resolve(read_type_name(node.named_children[0]))
                return Declared(
                    literal.known, (UNKNOWN if isinstance(named, Primitive) else named,)
                )
        return UNKNOWN

    def _name(self, name: str, scope: Scope) -> Meaning:
        match variable_named(name, scope):
            case Field() as field:
                heirs = (each for each in scope.enclosing_types() if each.field(name) is field)
                heir = next(heirs, field.owner)
                return Meaning(_field_type(field, heir.as_type, scope), field=field)
            case (Local() as local, Place() as place):
                return Meaning(self._local_type(local, place))
            case None if found := scope.simple_type(name):
                is_plain = name[0].isupper() and not name.isupper()
                is_sure = is_plain or all(e.knows_all_members for e in scope.enclosing_types())
                return Meaning(found, is_type=True) if is_sure else _NOTHING
            case None:
                return Meaning(package=name)
        return _NOTHING

    def _local_type(self, local: Local, place: Place) -> Type:
        if local.type.name != _VAR:
            return Place(place.code, max(local.start, 0)).resolve(local.type)
        value = self._known(local.value).type
        if not local.is_element:
            return value
        if isinstance(value, Array):
            return value.element
        iterable = place.file.world.java_lang("Iterable")
        if isinstance(value, Declared) and isinstance(iterable, Declared):
            seen = as_supertype(value, iterable.known)
            return _value(seen.arguments[0], place) if seen and seen.arguments else UNKNOWN
        return UNKNOWN

    def _selection(self, node: Node, scope: Scope) -> Meaning:
        """`a.b`, where `a` is a value, a type or a package."""
        left, selected = self._receiver(node, scope), node.child_by_field_name("field")
        name = text_of(selected)
        if name == "this":
            return Meaning(_self_type(name, left.type, scope))
        if left.package:
            found = scope.file.world.top_level(left.package, name, scope.file)
            return (
                Meaning(found, is_type=True) if found else Meaning(package=f"{left.package}.{name}")
            )
        for bound in upper_bounds(left.type):
            if isinstance(bound, Array) and name == "length":
                return Meaning(Primitive.INT)
            if isinstance(bound, Declared) and (field := bound.known.field(name)):
                return Meaning(_field_type(field, bound, scope), field=field)
        found = member_type(left.type, [name]) if left.is_type else UNKNOWN
        return Meaning(found, is_type=True) if isinstance(found, Declared) else _NOTHING

    def _receiver(self, node: Node, scope: Scope) -> Meaning:
        receiver = node.child_by_field_name("object")
        left = self._known(receiver)
        if receiver and receiver.type != "super" and child_of(node, "super"):
            return Meaning(_self_type("super", left.type, scope))
        return left

    def _invocation(self, node: Node, scope: Scope) -> Meaning:
        name, arguments = text_of(node.child_by_field_name("name")), self._arguments(node)
        if arguments is None:
            return _NOTHING
        if node.child_by_field_name("object") is None:
            resolved = bare_call(name, arguments, scope)
        else:
            receiver = self._receiver(node, scope).type
            if isinstance(receiver, Array) and name == "clone":
                return Meaning(receiver)
            resolved = method_call(receiver, name, arguments, scope)
        if resolved is None:
            return _NOTHING
        is_explicit = node.child_by_field_name("type_arguments") is not None
        result = UNKNOWN if is_explicit else _value(resolved.result, scope)
        return Meaning(result, call=resolved.call)

    def _construction(self, node: Node, scope: Scope) -> Meaning:
        arguments, body = self._arguments(node), child_of(node, "class_body")
        if keyword := _constructor_keyword(node):
            created = _self_type(keyword, None, scope)
        else:
            created = scope.created_type(node) if isinstance(scope, Place) else UNKNOWN
        if anonymous := self._places.declared_by(body) if body else None:
            created = _self_type("super", None, anonymous)
        call = (
            None if arguments is None else constructor_call(created, arguments, anonymous or scope)
        )
        return Meaning(anonymous.as_type if anonymous else UNKNOWN if body else created, call=call)

    def _arguments(self, call: Node) -> list[Argument] | None:
        """Gives None if a syntax error leaves their number in doubt."""
        listed = call.child_by_field_name("arguments")
        if listed and any(each.is_error or each.is_missing for each in listed.children):
            return None
        meanings = [self._known(each) for each in _parts(listed)]
        return [
            Function() if each.is_function else UNKNOWN if each.is_type else each.type
            for each in meanings
        ]


def _operands(node: Node, scope: Scope) -> list[Node]:
    """The expressions whose meanings this one needs."""
    if node.type == "identifier":
        match variable_named(text_of(node), scope):
            case (Local(type=written, value=Node() as value), _) if written.name == _VAR:
                return [value]
        return []
    operands = [node.child_by_field_name(each) for each in _OPERANDS.get(node.type, ())]
    if node.type in CALLS:
        operands += _parts(node.child_by_field_name("arguments"))
    elif node.type in _WRAPPERS:
        operands += _parts(node)
    return [each for each in operands if each is not None]


def _constructor_keyword(call: Node) -> str:
    """After another statement, `this(…)` or `super(…)` is parsed as a method's call."""
    name = text_of(call.child_by_field_name("constructor") or call.child_by_field_name("name"))
    return name if name in ("this", "super") else ""


def _parts(node: Node | None) -> list[Node]:
    return [each for each in node.named_children if each.type not in COMMENTS] if node else []


def _self_type(keyword: str, qualifier: Type | None, scope: Scope) -> Type:
    """The type of `this`, `super`, `Outer.this`, `Outer.super` or `Interface.super`."""
    own = next(scope.enclosing_types(), None)
    if own is None or not isinstance(qualifier, Declared | None):
        return UNKNOWN
    if qualifier and keyword == "super" and qualifier.known.is_interface:
        return own.supertypes.get(qualifier.known, UNKNOWN)
    own = qualifier.known if qualifier else own
    if keyword == "this":
        return own.as_type
    return own.supertypes.get(own.superclass, UNKNOWN) if own.superclass else UNKNOWN


def _field_type(field: Field, receiver: Declared, scope: Scope) -> Type:
    owner = None if "static" in field.symbol.modifiers else as_supertype(receiver, field.owner)
    return _value(seen_from(owner, field.type) if owner else field.type, scope)


def _value(type_: Type, scope: Scope) -> Type:
    """The type of a value that a member gives.

    A variable from outside the scope is an outer class's, whose argument is not tracked. A wildcard
    also has the bounds of the variable that it stands for, so only its own `extends` is of use.
    """
    foreign = [each for each in variables_in(type_) if each.scope not in scope.outwards()]
    type_ = substituted(type_, dict.fromkeys(foreign, UNKNOWN)) if foreign else type_
    if isinstance(type_, Array) and isinstance(type_.element, Wildcard):
        return Array(erasure(type_.element))
    return (type_.upper or UNKNOWN) if isinstance(type_, Wildcard) else type_
