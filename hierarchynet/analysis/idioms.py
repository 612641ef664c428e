"""Recognizes lazy creation, clamps, delegation to an overload, and nullness annotations."""

import re
from collections.abc import Iterator, Sequence

from hierarchynet.analysis.findings import (
    Action,
    Clamp,
    CreatesOnce,
    Delegates,
    Nullness,
    Returns,
    Write,
)
from hierarchynet.analysis.java_types import INTEGERS, erased
from hierarchynet.analysis.logic import MIRRORED, choose, conjuncts
from hierarchynet.analysis.paths import meet
from hierarchynet.analysis.surroundings import Method
from hierarchynet.analysis.trace import Trace
from hierarchynet.analysis.values import (
    NULL,
    THIS,
    Call,
    Choice,
    Comparison,
    Constant,
    Field,
    NamedConstant,
    Not,
    Parameter,
    Span,
    This,
    TypeName,
    Value,
    is_known,
    is_small,
)
from hierarchynet.syntax.declarations import ANNOTATIONS
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import ancestors, text_of, unqualified
from hierarchynet.syntax.simple_bodies import only_statement
from hierarchynet.syntax.statements import statements_of
from hierarchynet.syntax.tag_types import parameters_of

_NULLABLE = re.compile(r"Nullable(?:Decl)?|CheckForNull")
_NOT_NULL = re.compile(r"No[nt][Nn]ull(?:Decl)?")
_DECIMAL = re.compile(r"(-?(?:0|[1-9]\d*)(?:\.\d*)?)[LlFfDd]?")
_Bounded = tuple[Value, Value | None, Value | None]  # a value, and its low and high bounds


def creates_once(actions: Sequence[Action], returns: Sequence[Returns]) -> CreatesOnce | None:
    writes = [e for e in actions if isinstance(e, Write) and isinstance(e.target, Field)]
    for write in writes[:8]:
        target = write.target
        if not isinstance(target, Field) or target.owner != THIS or write.value == NULL:
            continue
        tests = conjuncts(write.when)
        is_lazy = tests and all(_is_unset(test, target) for test in tests)
        is_returned = returns and all(
            _is_field(each.value, target)
            or (
                each.value == write.value
                and any(_is_unset(e, target) for e in conjuncts(each.when))
            )
            for each in returns
        )
        if is_lazy and is_returned and sum(each.target == target for each in writes) == 1:
            return CreatesOnce(target, write.value, (write.span, *returns[0].spans))
    return None


def _is_unset(test: Value, field: Field) -> bool:
    return isinstance(test, Comparison) and test.right == NULL and _is_field(test.left, field)


def _is_field(value: Value, field: Field) -> bool:
    return isinstance(value, Field) and (value.owner, value.name) == (field.owner, field.name)


def clamps(trace: Trace, actions: Sequence[Action]) -> Iterator[Clamp]:
    if 0 < len(trace.returned) <= 3 and all(e.path.cycle is None for e in trace.returned):
        _, result = meet([(each.path, each.value) for each in trace.returned], choose)
        yield from _clamp(None, result, tuple(each.span for each in trace.returned))
    writes: dict[Value, list[Write]] = {}
    for each in actions:
        if isinstance(each, Write):
            writes.setdefault(each.target, []).append(each)
    for target, (write, *others) in writes.items():
        if isinstance(target, Field) and not others and not write.loops:
            yield from _clamp(target, write.value, (write.span,))


def _clamp(target: Field | None, whole: Value, spans: tuple[Span, ...]) -> Iterator[Clamp]:
    if not is_small(whole, 24):
        return
    value, low, high = _bounded(whole)
    is_fixed = isinstance(low or high, Constant | NamedConstant)
    least, most = _number_of(low), _number_of(high)
    if least is not None and most is not None and least > most:
        return
    if (is_fixed or (low and high)) and is_known(whole):
        is_integer = all(each.type in INTEGERS for each in (value, low, high) if each)
        yield Clamp(target, value, low, high, spans, may_be_nan=not is_integer)


def _number_of(bound: Value | None) -> float | None:
    """That of a decimal literal, or of a constant that has one."""
    literal = bound.literal if isinstance(bound, NamedConstant) else bound
    number = isinstance(literal, Constant) and _DECIMAL.fullmatch(literal.text.replace("_", ""))
    return float(number[1]) if number else None


def _bounded(whole: Value) -> _Bounded:
    match whole:
        case Call(TypeName("Math"), "clamp", (value, low, high)):
            return value, low, high
        case Call(TypeName("Math"), "min" | "max" as name, (value, bound)):
            if _is_bound(value, bound):
                value, bound = bound, value
            return _within(value, bound, is_low=name == "max")
        case Choice(Not(test), then, otherwise):
            return _bounded_by_test(test, otherwise, then) or (whole, None, None)
        case Choice(test, then, otherwise):
            return _bounded_by_test(test, then, otherwise) or (whole, None, None)
    return whole, None, None


def _is_bound(one: Value, other: Value) -> bool:
    """Whether `one` is likelier than `other` to be the bound in a `min` or a `max`."""
    if isinstance(other, Call | Choice) and _bounded(other)[0] != other:
        return True
    return isinstance(one, Constant | NamedConstant)


def _bounded_by_test(test: Value, then: Value, otherwise: Value) -> _Bounded | None:
    if not isinstance(test, Comparison) or test.relation == "==":
        return None
    sides = (test.left, test.relation, test.right), (test.right, MIRRORED[test.relation], test.left)
    for tested, relation, bound in sides:
        if then == bound:
            within = _within(otherwise, bound, is_low=relation[0] == "<")
            if tested in (otherwise, within[0]):
                return within
        if otherwise == bound and tested == then and tested.type in INTEGERS:
            return _within(then, bound, is_low=relation[0] == ">")
    return None


def _within(inner: Value, bound: Value, is_low: bool) -> _Bounded:
    value, low, high = _bounded(inner)
    if low if is_low else high:  # that side has a bound already
        value, low, high = inner, None, None
    return (value, bound, high) if is_low else (value, low, bound)


def delegates(member: Member, trace: Trace) -> Delegates | None:
    if (statement := only_statement(member)) is None or not trace.called:
        return None
    span, (_, call, target, *_) = next(reversed(trace.called.items()))
    node = statement if member.is_constructor else next(iter(statements_of(statement)), statement)
    callee, own_name = target.method, "this" if member.is_constructor else member.name
    if span != node.byte_range or not isinstance(call, Call) or call.name != own_name:
        return None
    if callee is None or callee.member.first_node.parent != member.first_node.parent:
        return None
    if callee.member.start == member.start or not isinstance(call.receiver, This | TypeName):
        return None
    names = [each.name for each in callee.parameters]
    if len(names) != len(call.arguments):
        return None
    pairs = list(zip(names, call.arguments, strict=True))
    return Delegates(
        call,
        _link(callee),
        (callee.member.start, callee.member.end),
        "private" in callee.member.modifiers,
        tuple((value.name, name) for name, value in pairs if isinstance(value, Parameter)),
        tuple((name, value) for name, value in pairs if not isinstance(value, Parameter)),
    )


def _link(method: Method) -> str:
    """A link names a type variable by its bound."""
    bounds: dict[str, str] = {}
    for node in ancestors(method.member.first_node):
        for parameters in node.children_by_field_name("type_parameters"):
            for parameter in parameters.named_children:
                variable, *bound = (
                    p for p in parameter.named_children if p.type not in ANNOTATIONS
                )
                first = text_of(bound[0].named_children[0]) if bound else "Object"
                bounds.setdefault(text_of(variable), erased(first))
    types = []
    for written in method.written_types:
        name, bracket, rest = erased(written).partition("[")
        for _ in bounds:
            name = bounds.get(name, name)
        types.append(name + bracket + rest)
    if method.is_variadic:
        types[-1] = types[-1][:-2] + "..."
    return f"#{method.member.name}({', '.join(types)})"


def nullness(member: Member) -> Iterator[Nullness]:
    """On an array's declaration, an annotation may be about its elements."""
    if not any(b"ull" in (part.text or b"") for part in member.header):
        return
    method = Method(member)
    nodes = [node for node in parameters_of(member) if node.type != "receiver_parameter"]
    holders = [("", method.result, member.header)]
    holders += [
        (p.name, p.type, tuple(n.children)) for p, n in zip(method.parameters, nodes, strict=True)
    ]
    for name, declared, parts in holders:
        modifiers = (each for part in parts if part.type == "modifiers" for each in part.children)
        for each in (*modifiers, *parts):
            if each.type in ANNOTATIONS and declared and not declared.endswith("[]"):
                word = unqualified(text_of(each.child_by_field_name("name")))
                is_plain = each.type == "marker_annotation"  # `when = MAYBE` says the opposite
                if _NULLABLE.fullmatch(word) or (is_plain and _NOT_NULL.fullmatch(word)):
                    yield Nullness(name, bool(_NULLABLE.fullmatch(word)), each.byte_range)
